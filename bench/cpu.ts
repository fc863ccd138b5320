import { startMessages } from '../test/support/messages/server.ts';
import { ms, percentile, printTable, verdict } from './support/figures.ts';
import { prose } from './support/prose.ts';
import { startChild } from './support/rig.ts';

/** A bot runs for days, so what is measured is code that the JIT has had time to compile. */
const WARM_UP_ROUNDS = 6;
const ROUNDS = 15;

/** Milliseconds of CPU a turn, for each contender. They take turns, so that a busy spell hits all alike. */
async function measure(perDelta: number, rounds: number): Promise<number[]> {
  const api = await startMessages({
    script: ({ results }) =>
      results.length > 0
        ? { text: prose(480, 1), deltas: 130 }
        : { text: prose(70, 2), deltas: 20, calls: [{ name: 'tool_0', input: { target: 'the door' } }] },
  });
  const contenders = ['vercel', 'raw', 'memory', 'sqlite'].map((name) => ({
    child: startChild(
      new URL('support/cpu-contender.ts', import.meta.url),
      name,
      api.url,
      api.key,
      String(WARM_UP_ROUNDS + rounds),
    ),
    spent: [] as number[],
  }));
  await Promise.all(contenders.map(({ child }) => child.next()));
  for (let round = 0; round < WARM_UP_ROUNDS + rounds; round++) {
    api.options.latency = { perDelta: round < WARM_UP_ROUNDS - 1 ? 0 : perDelta };
    for (const { child, spent } of contenders) spent.push(await child.ask({}));
    api.requests.length = 0;
  }
  for (const { child } of contenders) child.stop();
  await api.close();
  if (api.refused.length > 0) throw new Error(`The stand-in refused a request: ${api.refused[0]}`);
  return contenders.map(({ spent }) => percentile(spent.slice(WARM_UP_ROUNDS), 0.5));
}

const rows: string[][] = [];
for (const [name, perDelta, rounds] of [
  ['Deltas back to back', 0, ROUNDS],
  ['Deltas 1 ms apart', 1, 3],
] as const) {
  const [vercel = 0, raw = 0, unstored = 0, ours = 0] = await measure(perDelta, rounds);
  rows.push([
    name,
    ms(vercel),
    ms(raw),
    ms(unstored),
    ms(ours),
    (ours / vercel).toFixed(2),
    verdict('at most 1/2', ours / vercel <= 0.5),
  ]);
}
printTable(
  'CPU per turn',
  [
    'Case',
    'Vercel AI SDK',
    'Raw Anthropic SDK',
    'stageflag, in memory',
    'stageflag, with SQLite',
    'Share of Vercel',
    'Target',
  ],
  rows,
);
