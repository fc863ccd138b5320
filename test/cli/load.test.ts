import { describe, expect, test } from 'vitest';
import { expectRefusal, inn, NOWHERE, PATIENCE, project, stageflag } from './command.ts';

const commonjs = { 'package.json': '{ "type": "commonjs" }' };
const split = {
  'game/scenario.ts': "import { inn } from './world.ts';\nexport default inn.scenario([]);",
  'game/world.ts': `import { defineWorld } from 'stageflag';
    const name: string = 'inn';
    export const inn = defineWorld({ name, roles: { host: { name: 'Odile' } } });`,
};

describe('a scenario loads', { timeout: PATIENCE }, () => {
  test.for([
    ['from .mts', 'inn.mts', { 'inn.mts': inn() }],
    ['from .js', 'inn.js', { 'package.json': '{ "type": "module" }', 'inn.js': inn() }],
    ['from a path with spaces and signs', 'my #1 inn%.ts', { 'my #1 inn%.ts': inn() }],
    ['from a folder of .ts files in a CommonJS project', 'game', { ...commonjs, ...split }],
    ['though it leaves a timer running', 'inn.ts', { 'inn.ts': `${inn()}setInterval(() => {}, 1000);` }],
  ] as const)('%s', async ([, path, files]) => {
    const result = await stageflag(['check', path], { cwd: project(files) });
    expect(result).toMatchObject({ code: 0, stderr: '', stdout: expect.stringContaining('0 errors') });
  });

  test('from a card, with what it could not use', async () => {
    const data = { name: 'Mira', first_mes: 'Hello {{no_such_macro}}.', description: 'A cartographer.' };
    const cwd = project({ 'mira.json': JSON.stringify({ spec: 'chara_card_v2', data }) });
    const { code, stdout } = await stageflag(['check', 'mira.json'], { cwd });
    expect(stdout).toMatch(/warning .*no_such_macro.*card_unused/);
    expect(code).toBe(0);
  });
});

describe('a scenario that does not load gets one message', { timeout: PATIENCE }, () => {
  const env = { DISCORD_TOKEN: 'dummy', ANTHROPIC_BASE_URL: NOWHERE };

  test.for([
    ['no such file', 'inn.ts', {}, /inn\.ts does not exist/],
    ['a folder without one', 'game', { 'game/notes.txt': '' }, /has no scenario\.ts/],
    ['no default export', 'inn.ts', { 'inn.ts': 'export const inn = 1;' }, /End it with: export default/],
    ['a syntax error', 'inn.ts', { 'inn.ts': '\nconst = 1;' }, /inn\.ts:2:6/],
    ['a syntax error in CommonJS', 'inn.js', { ...commonjs, 'inn.js': '\nconst = 1;' }, /inn\.js:2/],
    ['its own code throwing', 'inn.ts', { 'inn.ts': "\n\nthrow new Error('No ale');" }, /No ale\n.*inn\.ts:3/],
    ['an unknown flag', 'inn.ts', { 'inn.ts': inn("inn.event({ name: 'dusk', when: 'lat' })") }, /dusk\.when.*"lat"/],
    ['a file that is no card', 'notes.txt', { 'notes.txt': 'Buy ale' }, /no PNG or CHARX/],
  ] as const)('%s', async ([, path, files, remedy]) => {
    expectRefusal(await stageflag(['start', path], { cwd: project(files), env }), remedy);
  });

  test('stageflag not installed beside it', async () => {
    const cwd = project({ 'inn.ts': inn() }, { installed: false });
    expectRefusal(await stageflag(['start', 'inn.ts'], { cwd, env }), /stageflag, which is not installed/);
  });
});
