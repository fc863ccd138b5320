import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CONDITIONS } from './conditions.ts';
import { MISTAKES } from './mistakes.ts';
import { COMPILERS, createProject, tsc } from './project.ts';

const IMPORTS = [
  "import { defineWorld, z } from 'stageflag';",
  "import { rehearse } from 'stageflag/testing';",
  "import { glow, heal, roll, twins } from './inn/parts.ts';",
  "import { inn } from './inn/world.ts';",
].join(' ');
const FIRST_LINE = 2;

let project: string;

beforeAll(() => {
  project = createProject();
  cpSync(new URL('fixtures', import.meta.url), project, { recursive: true });
  cpSync(new URL('../../examples/tavern/scenario.ts', import.meta.url), join(project, 'tavern.ts'));
  const write = (file: string, lines: string[]) => writeFileSync(join(project, file), [IMPORTS, ...lines].join('\n'));
  write(
    'mistakes.ts',
    MISTAKES.map(([code]) => `${code};`),
  );
  write(
    'conditions.ts',
    CONDITIONS.map(([when]) => `inn.scenario([inn.event({ name: 'it', when: ${JSON.stringify(when)} })]);`),
  );
}, 120_000);

afterAll(() => rmSync(project, { recursive: true }));

describe.each(Object.entries(COMPILERS))('TypeScript %s, on the built declarations', (_version, compiler) => {
  let errors: string[];
  const errorsAt = (file: string, index: number) =>
    errors.filter((error) => error.startsWith(`${file}(${index + FIRST_LINE},`));

  beforeAll(() => {
    errors = tsc(compiler, project)
      .split(/\n(?! )/)
      .filter(Boolean);
  }, 240_000);

  test('correct scenarios compile, with declarations and no casts', () => {
    expect(errors.filter((error) => !/^(mistakes|conditions)\.ts\((?!1,)/.test(error))).toEqual([]);
  });

  test.each(MISTAKES.map(([code, says], index) => ({ code, says, index })))(
    'one error says $says',
    ({ code, says, index }) => {
      expect(errorsAt('mistakes.ts', index), code).toEqual([expect.stringContaining(says)]);
    },
  );

  test('it accepts exactly the right conditions', () => {
    const verdicts = CONDITIONS.map(([when], index) => [when, errorsAt('conditions.ts', index).length === 0]);
    expect(verdicts).toEqual(CONDITIONS);
  });
});
