import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseTarGzip } from 'nanotar';
import { describe, expect, test } from 'vitest';
import { expectRefusal, fromSource, link, PATIENCE, project, root, stageflag } from './command.ts';

// test/package/install.sh installs such a project for real. Here it borrows the checkout's packages.
describe('stageflag init', { timeout: PATIENCE }, () => {
  test('makes a project that holds its own stageflag, and that type-checks, tests and plays', async () => {
    const parent = project({}, { installed: false });
    expect(await stageflag(['init', 'My Game'], { cwd: parent })).toMatchObject({ code: 0 });
    const cwd = join(parent, 'My Game');
    const { name, dependencies } = JSON.parse(readFileSync(join(cwd, 'package.json'), 'utf8'));
    expect(name).toBe('my-game');
    const packed = await parseTarGzip(readFileSync(join(cwd, dependencies.stageflag.replace(/^file:/, ''))));
    expect(packed.map((file) => file.name)).toContain('package/dist/cli/src/bin.js');

    link(cwd, 'stageflag', root);
    link(cwd, '@types', join(root, 'node_modules/@types'));
    const node = (...args: string[]) => execFileSync(process.execPath, args, { cwd, encoding: 'utf8' });
    node(join(root, 'node_modules/typescript/bin/tsc'), '--customConditions', 'stageflag-source', '--lib', 'es2024');
    expect(node(...fromSource, '--test', 'scenario.test.ts')).toMatch(/pass 2/);
    expect((await stageflag(['check', '.'], { cwd })).stdout).toContain('0 errors, 0 warnings');
    const env = { ANTHROPIC_BASE_URL: undefined };
    const played = await stageflag(['play', '.'], { cwd, env, input: 'What a lovely bridge, you handsome troll.\n' });
    expect(played).toMatchObject({ code: 0, stdout: expect.stringContaining('lifts the gate') });
  });

  test('writes nothing when one of its files exists', async () => {
    const cwd = project({ 'README.md': 'Mine.' }, { installed: false });
    expectRefusal(await stageflag(['init'], { cwd }), /already has README\.md.*Name a new folder/);
    expect(readdirSync(cwd)).toEqual(['README.md']);
    expect(readFileSync(join(cwd, 'README.md'), 'utf8')).toBe('Mine.');
  });

  test('refuses a file in place of a folder', async () => {
    expectRefusal(await stageflag(['init', 'game'], { cwd: project({ game: '' }) }), /Name a folder/);
  });
});
