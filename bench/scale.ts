import { type Chat, createEngine, type Engine, type Scenario } from 'stageflag';
import { elapsed, mean, medianOf, ms, percentile, printTable, verdict } from './support/figures.ts';
import { instantModel, playTurns, sqliteStore } from './support/rig.ts';
import { makeScene, scenarioOf } from './support/scene.ts';

const store = sqliteStore();

/** Two layers of actions with their contexts make four fifths of the parts, and tools the rest. */
function scenarioWith(parts: number): Scenario {
  return scenarioOf(makeScene({ timings: ['afterUser', 'afterCharacter'], actions: parts / 5, tools: parts / 5 }));
}

function startEngine(parts: number, on = store): Promise<Engine> {
  return createEngine({ scenarios: [scenarioWith(parts)], model: instantModel(), store: on, budget: false });
}

async function chatOf(engine: Engine, id: string, messages: number): Promise<Chat> {
  const chat = await engine.start(id, 'bench');
  await playTurns(chat, messages / 2);
  return chat;
}

async function perTurn(chat: Chat, turns: number): Promise<number> {
  return (await elapsed(() => playTurns(chat, turns))) / turns;
}

function row(name: string, small: number, large: number, most: number, target = `within ${most}×`): string[] {
  return [name, ms(small), ms(large), `${(large / small).toFixed(2)}×`, verdict(target, large / small <= most)];
}

/** The two take turns, and each sample spans a summary, as the window of a long chat grows and folds. */
async function byLength(): Promise<string[]> {
  const engine = await startEngine(30);
  const long = await chatOf(engine, 'long', 10_000);
  await chatOf(engine, 'short', 200);
  const [early, late]: [number[], number[]] = [[], []];
  for (let sample = 0; sample < 9; sample++) {
    early.push(await perTurn(await chatOf(engine, `young-${sample}`, 70), 36));
    late.push(await perTurn(long, 36));
  }
  await engine.close();
  return row('A turn at message 100, and at 10,000', percentile(early, 0.5), percentile(late, 0.5), 1.2);
}

async function opening(id: string): Promise<number> {
  const engine = await startEngine(30);
  const time = await elapsed(async () => {
    const chat = await engine.open(id);
    if (!chat) throw new Error(`The chat ${id} is gone.`);
    await playTurns(chat, 1);
  });
  await engine.close();
  return time;
}

async function byOpening(): Promise<string[]> {
  const [short, long]: [number[], number[]] = [[], []];
  for (let sample = 0; sample < 36; sample++) {
    short.push(await opening('short'));
    long.push(await opening('long'));
  }
  return row('Opening a chat of 200 messages and playing a turn, and one of 10,000', mean(short), mean(long), 2);
}

async function withParts(parts: number): Promise<number> {
  const engine = await startEngine(parts, sqliteStore());
  const chat = await chatOf(engine, 'parts', 100);
  const time = await medianOf(5, () => perTurn(chat, 36));
  await engine.close();
  return time;
}

printTable(
  'Growth (the engine and SQLite, with a model that answers at once)',
  ['Case', 'Small', 'Large', 'Ratio', 'Target'],
  [
    await byLength(),
    await byOpening(),
    row(
      'A turn with 100 parts, and with 1,000',
      await withParts(100),
      await withParts(1000),
      10,
      'no worse than linear',
    ),
  ],
);
