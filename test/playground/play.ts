import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { type Env, fromSource, launch, project, stageflag, tavern } from '../cli/command.ts';

/** With no way to reach a model, the understudy plays. */
const OFFLINE = { ANTHROPIC_BASE_URL: '' };

export const TAVERN = readFileSync(join(tavern, 'scenario.ts'), 'utf8');

export const SHIP = `import { defineWorld, z } from 'stageflag';
const ship = defineWorld({
  name: 'ship',
  roles: { pilot: { name: 'Vesna' } },
  flags: ['engines.running', 'engines.cold', 'alarm'],
  initialFlags: ['engines.cold'],
  variables: { course: z.string().default('nowhere'), speed: z.int().default(0) },
});
export default ship.scenario([
  ship.action({ name: 'ignite', description: 'When the engines are started or fired up.', timing: 'afterAny',
    when: 'engines.cold', setFlags: 'engines.running' }),
  ship.action({ name: 'shut_down', description: 'When the engines are stopped.', timing: 'afterAny',
    when: 'engines.running', setFlags: 'engines.cold' }),
  ship.tool({ name: 'plot_course', description: 'Fly the ship to a planet.', button: { label: 'Plot' }, usableBy: 'players',
    arguments: { planet: z.enum(['Mars', 'Venus']), speed: z.int().min(1).max(9) },
    run: (e, chat) => { chat.variables.course = e.arguments.planet; chat.variables.speed = e.arguments.speed; } }),
  ship.tool({ name: 'promote', description: 'Raise someone in rank.', arguments: { who: ship.playerArgument() },
    run: (e) => e.arguments.who.name + ' is now an ensign.' }),
  ship.event({ name: 'meteor', timing: 'timer', after: { seconds: 3000 }, setFlags: 'alarm', note: 'A meteor strikes.' }),
]);
`;

export function pipe(source: string, input: string, env: Env = {}) {
  const cwd = project({ 'scenario.ts': source });
  return stageflag(['play', 'scenario.ts', '--port', '0', '--seed', '1'], { cwd, input, env: { ...OFFLINE, ...env } });
}

/** Starts `play` with no lines, so that it keeps serving. */
export async function serve(files: Record<string, string>, env: Env = OFFLINE) {
  const cwd = project(files);
  const running = launch(['play', 'scenario.ts', '--port', '0', '--seed', '1'], { cwd, env });
  let printed = '';
  running.child.stdout.on('data', (text) => {
    printed += text;
  });
  await running.prints('until Ctrl+C');
  return { ...running, cwd, url: /http:\S+/.exec(printed)?.[0] ?? '' };
}

export async function ask(url: string, request: object) {
  const headers = { origin: new URL(url).origin };
  return (await fetch(`${url}ask`, { method: 'POST', headers, body: JSON.stringify(request) })).json();
}

/** Saves a test beside the scenario and runs it, as an author would. */
export async function runCopiedTest(cwd: string, source: string) {
  writeFileSync(join(cwd, 'scene.test.ts'), source);
  const { stdout } = await promisify(execFile)(process.execPath, [...fromSource, '--test', 'scene.test.ts'], { cwd });
  expect(stdout).toMatch(/pass 1/);
  expect(source).not.toContain('// ');
}
