import { createEngine, openStore } from 'stageflag';
import { actor } from '../campaigns/actor.ts';
import { say } from '../campaigns/bot.ts';
import inn from '../campaigns/inn.ts';

const AT_ONCE = 25;
const LINES = ['sit and roll', 'hello', 'rise', 'remember owls', 'hum and wink'];

function timeouts(): number {
  return process.getActiveResourcesInfo().filter((resource) => resource === 'Timeout').length;
}

/** Plays one turn in every chat, `rounds` times over, on the real clock. `sample` is called after each round. */
export async function soakTrial(url: string, chats: number, rounds: number, idleChats: number, sample: () => void) {
  const before = { timeouts: timeouts(), listeners: process.eventNames().length };
  const store = openStore(url);
  const { model } = actor({ dollars: 1e-6, keep: false });
  const engine = await createEngine({ scenarios: [inn], model, store, limits: { idleChats, historyTokens: 200 } });
  let [mostInMemory, answered] = [0, 0];

  async function turn(index: number, round: number): Promise<void> {
    const id = `chat ${index}`;
    const chat = (await engine.open(id)) ?? (await engine.start(id, 'inn', { origin: { serverId: `${index % 500}` } }));
    const stop = chat.subscribe(() => {});
    const outcome = await say(chat, LINES[round % LINES.length] ?? '', { id: `${index}`, name: 'Ana' }, `${round}`);
    await chat.settled();
    stop();
    if (outcome.ok) answered++;
    mostInMemory = Math.max(mostInMemory, engine.stats().chatsInMemory);
  }

  for (let round = 0; round < rounds; round++) {
    let next = 0;
    const work = async () => {
      while (next < chats) await turn(next++, round);
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    sample();
  }
  const { turnsRunning, inputsWaiting, modelCallsRunning, modelCallsWaiting, timersPending } = engine.stats();
  await engine.close();
  await store.disconnect();
  const leftBehind = {
    work: turnsRunning + inputsWaiting + modelCallsRunning + modelCallsWaiting + timersPending,
    timeouts: Math.max(0, timeouts() - before.timeouts),
    listeners: process.eventNames().length - before.listeners,
  };
  return { answered, mostInMemory, leftBehind };
}
