import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { expectRefusal, inn, PATIENCE, stageflag } from '../cli/command.ts';
import { ask, runCopiedTest, SHIP, serve } from './play.ts';

async function statusOf(url: string, method: string, headers: Record<string, string>) {
  const [response] = await once(
    request(url, { method, headers }).end(method === 'POST' ? '{"type":"undo"}' : ''),
    'response',
  );
  response.destroy();
  return response.statusCode;
}

describe('the playground’s server', { timeout: PATIENCE }, () => {
  test('answers only its own page, on loopback', async () => {
    const { url, cwd, child, ended } = await serve({ 'scenario.ts': inn() });
    const { origin, hostname, port } = new URL(url);
    expect(hostname).toBe('127.0.0.1');
    expect((await fetch(url)).headers.get('content-security-policy')).toMatch(
      /^default-src 'none'; script-src 'self';/,
    );
    expect(await statusOf(`${url}ask`, 'POST', { origin })).toBe(200);
    expect(await statusOf(url, 'GET', { host: `localhost:${port}` })).toBe(200);

    expect(await statusOf(`${url}view`, 'GET', { host: `other.example:${port}` })).toBe(403);
    expect(await statusOf(`${url}view`, 'GET', { origin: 'http://other.example' })).toBe(403);
    expect(await statusOf(`${url}ask`, 'POST', { origin: 'http://127.0.0.1:1' })).toBe(403);
    expect(await statusOf(`${url}ask`, 'POST', { origin: 'null' })).toBe(403);
    expect(await statusOf(`${url}ask`, 'POST', {})).toBe(403);
    expect(await ask(url, { type: 'skip', seconds: 'many' })).toEqual({ error: expect.stringContaining('seconds') });

    expectRefusal(await stageflag(['play', '.', '--port', port], { cwd }), /is not free/);
    child.kill('SIGINT');
    expect(await ended).toMatchObject({ code: 0 });
  });

  test('completes a command by its start before its middle', async () => {
    const { url } = await serve({ 'scenario.ts': inn("inn.tool({ name: 'vent', description: 'Vent.' })") });
    const labels = async (line: string) =>
      (await ask(url, { type: 'suggest', line })).suggestions.map(({ label }) => label);
    expect(await labels('/ve')).toEqual(['/vent']);
    expect(await labels('/leave')).toEqual(['/scene leave']);
  });

  test('reloads when a required file is saved', async () => {
    const { url, cwd, prints } = await serve({
      'scenario.ts': `import text from './outer.cjs';\n${inn(`inn.event({ name: 'echo', match: 'hello', note: text })`)}`,
      'outer.cjs': `const inner = require('./inner.cjs'); module.exports = inner + '.';`,
      'inner.cjs': `module.exports = 'First';`,
    });
    writeFileSync(join(cwd, 'inner.cjs'), `module.exports = 'Second';`);
    await prints('Reloaded');
    await ask(url, { type: 'line', line: 'hello' });
    await prints('Second.');
  });

  test('reloads when an imported file is saved, or a missing one is created', async () => {
    const scenario = (from: string) =>
      `import { text } from '${from}';\n${inn(`inn.event({ name: 'echo', match: 'hello', note: text })`)}`;
    const { url, cwd, prints } = await serve({
      'scenario.ts': scenario('./text.ts'),
      'text.ts': `export const text = 'First.';`,
    });
    writeFileSync(join(cwd, 'text.ts'), `export const text = 'Second.';`);
    await prints('Reloaded');
    await ask(url, { type: 'line', line: 'hello' });
    await prints('Second.');

    writeFileSync(join(cwd, 'scenario.ts'), scenario('./other.js'));
    await prints('did not load');
    writeFileSync(join(cwd, 'other.ts'), `export const text = 'Third.';`);
    await prints('still in play.\nReloaded');
    await ask(url, { type: 'line', line: 'hello again' });
    await prints('Third.');

    writeFileSync(
      join(cwd, 'scenario.ts'),
      inn().replace('([])', "([]).script(() => { throw new Error('Bad script.'); })"),
    );
    await prints('Bad script.');
    await ask(url, { type: 'line', line: 'hello once more' });
    await prints('once more\n  · Third.');
  });

  test('keeps the time between moves in a copied test when the scene depends on it', async () => {
    const bell = `inn.event({ name: 'bell', timing: 'timer', after: { seconds: 1 }, setFlags: 'late', note: 'Dong.' })`;
    const { url, cwd, prints } = await serve({ 'scenario.ts': inn(bell, `flags: ['late']`) });
    await prints('Dong.');
    const { test: copied } = await ask(url, { type: 'test' });
    expect(copied).toContain("assert.deepEqual(scene.flags, ['late']);");
    await runCopiedTest(cwd, copied);
  });

  test('copies a scene with timers, commands and awkward text as a test that passes', async () => {
    const { url, cwd, prints } = await serve({ 'scenario.ts': SHIP });
    await ask(url, { type: 'line', line: 'Start the engines, it\'s `late` \\ "now"\nplease' });
    await prints('engines.running on');
    await ask(url, { type: 'line', line: '/promote who:@Ana' });
    await prints('Ana is now an ensign.');
    await ask(url, { type: 'skip', seconds: 3000 });
    const { test: copied } = await ask(url, { type: 'test' });
    expect(copied).toContain("await scene.use('Ana', 'promote', { who: 'Ana' }");
    expect(copied).toContain("assert.deepEqual(scene.flags, ['alarm', 'engines.running']);");
    await runCopiedTest(cwd, copied);
  });
});
