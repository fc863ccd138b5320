import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, onTestFinished, vi } from 'vitest';
import { startMessages } from '../support/messages/server.ts';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const tavern = join(root, 'examples/tavern');
export const fromSource = [
  '--import',
  pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href,
  '--conditions=stageflag-source',
];

/** Every test here starts processes, which is slow on a loaded machine. */
export const PATIENCE = 120_000;

/** A loopback address where nothing listens, so that no default can lead to a real service. */
export const NOWHERE = 'http://127.0.0.1:1';

export type Env = Record<string, string | undefined>;
type Options = { cwd?: string; env?: Env; input?: string; entry?: string; node?: string[] };

/** A folder with these files, in which `stageflag` resolves to this checkout. */
export function project(files: Record<string, string | Uint8Array> = {}, { installed = true } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'stageflag-cli-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  if (installed) link(folder, 'stageflag', root);
  return folder;
}

export function link(folder: string, name: string, target: string) {
  mkdirSync(join(folder, 'node_modules'), { recursive: true });
  symlinkSync(target, join(folder, 'node_modules', name), 'junction');
}

/** The source of a small scenario with these parts, and these fields in its world. */
export function inn(parts = '', world = '') {
  return `import { defineWorld, z } from 'stageflag';
const inn = defineWorld({ name: 'inn', roles: { host: { name: 'Odile' } }, ${world} });
export default inn.scenario([${parts}]);
`;
}

export function launch(args: string[], { cwd = project(), env, input = '', entry, node = [] }: Options = {}) {
  const file = join(root, entry ?? 'packages/cli/src/bin.ts');
  const child = spawn(process.execPath, [...fromSource, ...node, file, ...args], {
    cwd,
    env: { ...process.env, DISCORD_API_URL: NOWHERE, ANTHROPIC_BASE_URL: NOWHERE, ...env },
  });
  const printed = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      printed[stream] += text;
    });
  }
  child.stdin.end(input);
  const ended = once(child, 'close').then(([code]) => ({ code, ...printed }));
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await ended;
  }, PATIENCE);
  return {
    child,
    ended,
    prints: (text: string) =>
      vi.waitFor(() => expect(printed.stdout + printed.stderr).toContain(text), { timeout: PATIENCE / 2 }),
  };
}

export function stageflag(args: string[], options?: Options) {
  return launch(args, options).ended;
}

/** It failed with one message, which holds the remedy and no stack. */
export function expectRefusal({ code, stderr }: { code: unknown; stderr: string }, remedy: RegExp) {
  expect(stderr).toMatch(remedy);
  expect(stderr.match(new RegExp(remedy, `${remedy.flags}g`))).toHaveLength(1);
  expect(stderr).not.toMatch(/^\s+at .*(packages|node_modules|node:)/m);
  expect(code).toBe(1);
}

/** The Messages stand-in, and the variables that lead to it. */
export async function openMessages(options?: Parameters<typeof startMessages>[0]) {
  const api = await startMessages(options);
  onTestFinished(() => api.close());
  return { api, env: { ANTHROPIC_BASE_URL: api.url, ANTHROPIC_API_KEY: api.key } };
}
