// One contender of the CPU benchmark, in a process of its own. Each message asks it for one round of turns.

import { claude, createEngine, type Model, openStore } from 'stageflag';
import type { Client, Endpoint, History } from '../baselines/clients.ts';
import { cpu, times } from './figures.ts';
import { prose } from './prose.ts';
import { instantModel, playTurns, sqliteStore } from './rig.ts';
import { makeScene, scenarioOf } from './scene.ts';

const CHATS = 12;
/** Each chat goes from 46 messages to 56. */
const EARLIER_TURNS = 23;
const TURNS = 5;

/** Makes a chat with its earlier messages, and returns the way to play its measured turns. */
type Prepare = () => Promise<() => Promise<void>>;

const [name = '', url = '', key = '', rounds] = process.argv.slice(2);
const endpoint: Endpoint = { url, key };
const scene = makeScene({ timings: [], tools: 20 });

async function ours(): Promise<Prepare> {
  const [instant, real] = [instantModel(), claude({ baseURL: url, apiKey: key })];
  let current = instant;
  const model: Model = { ...real, reply: (prompt, request) => current.reply(prompt, request) };
  const engine = await createEngine({
    scenarios: [scenarioOf(scene)],
    model,
    store: name === 'sqlite' ? sqliteStore() : openStore('memory:'),
    budget: { inputsPerMinute: Infinity, perServer: 1000, total: 1000 },
  });
  return async () => {
    current = instant;
    const chat = await engine.start(crypto.randomUUID(), 'bench');
    await playTurns(chat, EARLIER_TURNS);
    current = real;
    return () => playTurns(chat, TURNS);
  };
}

function theirs(client: Client): Prepare {
  return async () => {
    const history: History = times(EARLIER_TURNS * 2, (index) =>
      index % 2 ? { role: 'assistant', content: prose(500, index) } : { role: 'user', content: prose(160, index) },
    );
    return async () => {
      for (let turn = 0; turn < TURNS; turn++) {
        history.push({ role: 'user', content: prose(160, turn) });
        const content = await client(history);
        if (content.length < 500) throw new Error(`${name} did not get the whole reply.`);
        history.push({ role: 'assistant', content });
      }
    };
  };
}

const prepare =
  name === 'sqlite' || name === 'memory'
    ? await ours()
    : theirs(
        (await import('../baselines/clients.ts'))[name === 'vercel' ? 'vercelClient' : 'rawClient'](scene, endpoint),
      );

const chats: (() => Promise<void>)[] = [];
for (let index = 0; index < CHATS * Number(rounds); index++) chats.push(await prepare());

process.on('message', async () => {
  const spent = await cpu(async () => {
    for (const play of chats.splice(0, CHATS)) await play();
  });
  process.send?.(spent / (CHATS * TURNS));
});
process.send?.('ready');
