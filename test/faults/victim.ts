// A bot that plays as fast as it can until it is killed, and reports each thing that it has acknowledged or shown.

import { writeSync } from 'node:fs';
import { type Chat, claude, createEngine, openStore } from 'stageflag';
import inn from '../campaigns/inn.ts';

export type Report = { type: 'ready' | 'accepted' | 'shown' | 'mailed' | 'resumed' | 'error'; id: string };

const [store = '', baseURL, apiKey, life, ...chats] = process.argv.slice(2);
const report = (type: Report['type'], id = '') => void writeSync(1, `${JSON.stringify({ type, id })}\n`);

const engine = await createEngine({
  scenarios: [inn],
  model: claude({ baseURL, apiKey }),
  store: openStore(store),
  budget: false,
  limits: { historyTokens: 1000 },
  host: { mail: (id: string) => report('mailed', id) },
  logger: {
    info() {},
    warn: (_, message) => report('error', message),
    error: (_, message) => report('error', message),
  },
});

engine.subscribe((event) => {
  if (event.type === 'accepted') report('accepted', event.id);
  if (event.type === 'entry' && event.entry.kind !== 'failure') report('shown', event.entry.id);
});

async function play(chat: Chat): Promise<never> {
  if ((await chat.retry({ cutOnly: true })).ok) report('resumed');
  for (let turn = 0; ; turn++) {
    const id = `${chat.id} ${life} ${turn}`;
    const player = { id: `player ${turn % 3}`, name: `Player ${turn % 3}` };
    const [command, message] = [`${id} command`, `${id} message`];
    await Promise.all([
      chat.send({ player, id: message, text: `${turn % 2 ? 'sit' : 'rise'} ${id}` }),
      turn % 2 && chat.use({ player, id: command, name: 'remember', arguments: { fact: command }, reply: false }),
    ]);
  }
}

// A failure here ends the process, which the trial counts as a chat that did not open.
const opened = await Promise.all(chats.map(async (id) => (await engine.open(id)) ?? engine.start(id, 'inn')));
report('ready');
await Promise.all(opened.map(play));
