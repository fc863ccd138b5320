// How long the compilers take to check a scenario, as its parts, flags and listeners grow together.

import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { COMPILERS, createProject, tsc } from '../test/types/project.ts';

const SIZES = [30, 300];
const RUNS = 3;

function part(index: number, size: number): string {
  const next = (index + 1) % size;
  return `export const part${index} = world.${index % 2 ? 'tool' : 'action'}({
    name: 'part_${index}',
    description: 'When {{ char }} does thing ${index} for {{ user }}.',
    arguments: { amount${index}: z.int().default(1) },
    when: '!flag_${index} && (flag_${next} || $gold >= ${index}) && !_part_${next}',
    once: true,
    setFlags: ['flag_${index}', '!flag_${next}'],
    note: 'That costs {{ arguments.amount${index} }} of {{ $gold }}.',
    trigger: 'part_${next}',
    run: (e, chat) => { chat.variables.gold -= e.arguments.amount${index}; },
  });`;
}

function listener(index: number): string {
  return `chat.addEventListener('action:part_${index}', (e) => chat.setFlag('flag_${index}', { messages: e.arguments.amount${index} }));`;
}

function scenario(size: number): string {
  const each = (write: (index: number, size: number) => string, joiner: string): string =>
    Array.from({ length: size }, (_, index) => write(index, size)).join(joiner);
  return `import { defineWorld, z } from 'stageflag';
    const world = defineWorld({
      name: 'bench',
      roles: { host: { name: 'Host' } },
      flags: [${each((index) => `'flag_${index}'`, ', ')}],
      player: { variables: { gold: z.int().default(0) } },
    });
    ${each(part, '\n')}
    export default world.scenario([${each((index) => `part${index}`, ', ')}]).script((chat) => {
      ${each(listener, '\n')}
    });`;
}

/** The compiler's own figures for checking alone: the quickest of a few runs. */
function measure(compiler: string, project: string): { seconds: number; instantiations: number } {
  const reports = Array.from({ length: RUNS }, () => tsc(compiler, project, '--extendedDiagnostics'));
  if (reports[0]?.includes('error TS')) throw new Error(`The generated scenario does not compile:\n${reports[0]}`);
  const least = (label: string): number =>
    Math.min(...reports.map((report) => Number(report.match(`${label}: +([\\d.]+)`)?.[1])));
  return { seconds: least('Check time'), instantiations: least('Instantiations') };
}

const project = createProject();
try {
  const rows = Object.entries(COMPILERS).flatMap(([typescript, compiler]) =>
    SIZES.map((parts) => {
      writeFileSync(join(project, 'scenario.ts'), scenario(parts));
      const { seconds, instantiations } = measure(compiler, project);
      return { typescript, parts, seconds, 'ms a part': Math.round((seconds * 10_000) / parts) / 10, instantiations };
    }),
  );
  console.table(rows);
} finally {
  rmSync(project, { recursive: true });
}
