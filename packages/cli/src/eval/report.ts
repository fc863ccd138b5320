import type { Choice } from './cases.ts';
import type { Judged, LayerScore } from './score.ts';

const BAR = 24;
const VERDICTS = { right: 'right', miss: 'miss', falseFire: 'false fire', wrong: 'wrong' };

export type Report = {
  ok: boolean;
  threshold: number;
  layers: LayerScore[];
  failures: Judged[];
  requests: number;
  dollars: number;
};

/** Redraws one line on a terminal, and clears it at the end. A log gets nothing. */
export function showProgress(done: number, total: number): void {
  if (!process.stderr.isTTY) return;
  const bar = '█'.repeat(Math.floor((done / total) * BAR)).padEnd(BAR, '░');
  process.stderr.write(`\r\x1b[K${done < total ? `${bar} ${done}/${total}` : ''}`);
}

export function describe({ ok, threshold, layers, failures, requests, dollars }: Report): string {
  const lines = failures.map(
    ({ verdict, layer, expected, picked, ...judged }) =>
      `${VERDICTS[verdict].padEnd(10)}  ${judged.case}\n` +
      `${' '.repeat(12)}${layer}: expected ${show(expected ? [expected] : [])}, got ${show(picked)}`,
  );
  const short = layers.filter(({ accuracy }) => accuracy < threshold).map(({ layer }) => layer);
  return [
    ...(lines.length > 0 ? [...lines, ''] : []),
    ...table(layers),
    '',
    `${requests} requests cost $${dollars.toFixed(4)}.`,
    ok
      ? `Passed: every layer reaches ${percent(threshold)}.`
      : `Failed: under ${percent(threshold)} in ${short.join(', ')}.`,
  ].join('\n');
}

function table(layers: LayerScore[]): string[] {
  const head = ['Cases', 'Accuracy', 'False fires', 'Misses', 'Wrong'];
  const width = Math.max(5, ...layers.map(({ layer }) => layer.length));
  const row = (name: string, cells: (string | number)[]): string =>
    [name.padEnd(width), ...head.map(({ length }, column) => String(cells[column]).padStart(length))].join('  ');
  return [
    row('Layer', head),
    ...layers.map((each) =>
      row(each.layer, [each.cases, percent(each.accuracy), each.falseFire, each.miss, each.wrong]),
    ),
  ];
}

function show(choices: Choice[]): string {
  const shown = choices.map(({ action, arguments: given }) =>
    Object.keys(given).length > 0 ? `${action} ${JSON.stringify(given)}` : action,
  );
  return shown.join(' and ') || 'none';
}

function percent(share: number): string {
  return `${Number((share * 100).toFixed(1))}%`;
}
