import { baseline, type Contender, stageflag } from './support/contest.ts';
import { printTable, verdict } from './support/figures.ts';
import { lineFor, makeScene, type Scene } from './support/scene.ts';

const TURNS = 100;
/** Long enough that an early reply has been accepted, and so is billed, before a pass aborts it. */
const PASS_MS = 15;

async function bill(scene: Scene, gap: number, starting: Promise<Contender>): Promise<number> {
  const contender = await starting;
  for (let turn = 0; turn < TURNS; turn++) {
    await contender.say(lineFor(scene, turn, 3));
    contender.api.advance(gap);
  }
  await contender.close();
  return contender.api.bill();
}

const PACES = [
  { pace: '1 minute', gap: 60, target: 'at most 1/3', most: 1 / 3 },
  { pace: '10 minutes', gap: 600, target: 'never dearer', most: 1 },
  { pace: '2 hours', gap: 7200, target: 'never dearer', most: 1 },
];

const rows: string[][] = [];
for (const { pace, gap, target, most } of PACES) {
  for (const characters of [1, 5]) {
    const scene = makeScene({ characters, timings: ['afterUser', 'afterUser', 'afterCharacter', 'afterCharacter'] });
    const theirs = await bill(scene, gap, baseline(scene, { pass: 0, firstToken: 0 }));
    const ours = await bill(scene, gap, stageflag(scene, { pass: PASS_MS, firstToken: 0 }));
    rows.push([
      pace,
      String(characters),
      `$${theirs.toFixed(2)}`,
      `$${ours.toFixed(2)}`,
      (ours / theirs).toFixed(2),
      verdict(target, ours / theirs <= most),
    ]);
  }
}
printTable(
  `Bill for ${TURNS} turns (simulated)`,
  ['Turns apart', 'Characters', 'A call per layer', 'stageflag', 'Share', 'Target'],
  rows,
);
