import { baseline, type Contender, stageflag } from './support/contest.ts';
import { mean, ms, printTable, verdict } from './support/figures.ts';
import { lineFor, makeScene, type Scene } from './support/scene.ts';

const LATENCIES = { pass: 400, firstToken: 600 };
const TURNS = 24;

async function firstText(scene: Scene, starting: Promise<Contender>): Promise<number> {
  const contender = await starting;
  // The first request of a process loads the SDK and opens its connection.
  await contender.say('Hello.');
  const waits: number[] = [];
  for (let turn = 0; turn < TURNS; turn++) {
    const sent = performance.now();
    await contender.say(lineFor(scene, turn, 4), () => {
      waits[turn] ??= performance.now() - sent;
    });
  }
  await contender.close();
  return mean(waits);
}

const CASES = [
  { name: 'Three layers at `afterUser`', timings: ['afterUser', 'afterUser', 'afterUser'], target: 2.4 },
  {
    name: 'Split over `afterUser` and `beforeCharacter`',
    timings: ['afterUser', 'afterUser', 'beforeCharacter'],
    target: 2.2,
  },
] as const;

const rows: string[][] = [];
for (const { name, timings, target } of CASES) {
  const scene = makeScene({ timings: [...timings] });
  const [theirs, plain, ours] = await Promise.all([
    firstText(scene, baseline(scene, LATENCIES)),
    firstText(scene, stageflag(scene, LATENCIES, { earlyReply: false })),
    firstText(scene, stageflag(scene, LATENCIES)),
  ]);
  rows.push([
    name,
    ms(theirs),
    ms(plain),
    ms(ours),
    `${(theirs / ours).toFixed(2)}×`,
    verdict(`${target}×`, theirs / ours >= target),
  ]);
}
printTable(
  'Mean time to first text (simulated latencies)',
  ['Case', 'A call per layer', 'Without the early reply', 'stageflag', 'Sooner', 'Target'],
  rows,
);
