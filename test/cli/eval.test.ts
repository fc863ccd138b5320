import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { claude, createEngine, openStore } from 'stageflag';
import { describe, expect, test } from 'vitest';
import tavernCases from '../../examples/tavern/cases.ts';
import tavernScenario from '../../examples/tavern/scenario.ts';
import { expectRefusal, inn, link, openMessages, PATIENCE, project, root, stageflag, tavern } from './command.ts';

const says = (text: string, expect: object, more = {}) => ({ messages: [{ player: 'Ana', text }], expect, ...more });

function evaluate(cases: unknown, env: Record<string, string>, { flags = [] as string[], source = '' } = {}) {
  const cwd = project({ 'cases.ts': `export default ${JSON.stringify(cases)};`, 'inn.ts': source });
  return stageflag(['eval', source ? 'inn.ts' : tavern, 'cases.ts', ...flags], { cwd, env });
}

describe('stageflag eval', { timeout: PATIENCE }, () => {
  test('counts false fires, misses and wrong picks apart, and fails under the threshold', async () => {
    const { api, env } = await openMessages({
      script: ({ text }) => ({ picks: text.includes('Zounds') ? { mood: 'take_offence' } : {} }),
    });
    const cases = [
      says('Zounds, you cheat.', { mood: 'take_offence' }),
      says('Zounds, it is wet.', { mood: null }),
      says('Zounds, what a stew!', { mood: 'warm_up' }),
      says('My thanks.', { mood: 'warm_up' }),
      says('Any rooms?', { mood: null }),
    ];
    const { code, stdout } = await evaluate(cases, env);
    expect(stdout).toMatch(/^false fire +case 2 \(Zounds, it is wet\.\)\n +mood: expected none, got take_offence/m);
    expect(stdout).toMatch(/^miss +case 4/m);
    expect(stdout).toMatch(/^mood +5 +40% +1 +1 +1$/m);
    expect(stdout).toContain(`5 requests cost $${api.bill().toFixed(4)}`);
    expect(code).toBe(1);
    expect(await evaluate(cases, env, { flags: ['--threshold', '0.4'] })).toMatchObject({ code: 0 });
  });

  test('sends the very requests that play sends', async () => {
    const [played, measured] = [await openMessages(), await openMessages()];
    const model = claude({ baseURL: played.api.url, apiKey: played.api.key });
    const engine = await createEngine({ scenarios: [tavernScenario], model, store: openStore('memory:') });
    const chat = await engine.start('table', 'tavern', { flags: ['pose.sitting'] });
    played.api.reply('Up I get.');
    await chat.send({ player: { id: '7', name: 'Ana' }, text: 'Get up.' });
    await engine.close();

    const messages = [
      { player: 'Ana', text: 'Get up.' },
      { role: 'barkeep', text: 'Up I get.' },
    ];
    await evaluate([{ flags: ['pose.sitting'], messages, expect: { movement: 'stand_up' } }], measured.env);
    const inference = played.api.requests.filter(({ kind }) => kind === 'inference');
    expect(inference).toHaveLength(2);
    expect(measured.api.requests.map(({ body }) => body)).toEqual(inference.map(({ body }) => body));
  });

  test('compares the arguments that a case names', async () => {
    const source = inn(`inn.action({ name: 'pay', description: 'Pay.', timing: 'afterUser',
      arguments: { gold: z.int(), why: z.string(), to: inn.playerArgument() } })`);
    const { env } = await openMessages({
      script: () => ({ picks: { default: { action: 'pay', arguments: { gold: 2, why: 'ale', to: 'Ana' } } } }),
    });
    const cases = [2, 3].map((gold) => says('Pay me.', { default: { action: 'pay', arguments: { gold, to: 'Ana' } } }));
    const { stdout } = await evaluate(cases, env, { source, flags: ['--json'] });
    expect(JSON.parse(stdout)).toMatchObject({ ok: false, layers: [{ layer: 'default', right: 1, wrong: 1 }] });
  });

  test('names every case that cannot be judged, before it spends anything', async () => {
    const { api, env } = await openMessages();
    const result = await evaluate(
      [
        says('Thanks.', { mood: 'warm_up' }, { flags: ['mood.warm'] }),
        says('Sit.', { movement: 'sit_down' }),
        says('Thanks.', { mood: 'warm_upp' }),
        says('Thanks.', { modo: null }),
        says('Thanks.', { mood: null }, { flags: ['tipsey'] }),
      ],
      env,
    );
    expectRefusal(result, /No model was asked/);
    expect(result.stderr.split('\n').slice(1, 6)).toEqual(
      [/!mood.warm" does not hold/, /End the case with a character's line/, /"warm_up"/, /"mood"/, /"tipsy"/].map(
        (reason) => expect.stringMatching(reason),
      ),
    );
    expect(api.requests).toEqual([]);
  });

  test('never takes a failing model for one that picked nothing', async () => {
    const { env } = await openMessages();
    const result = await evaluate([says('Any rooms?', { mood: null })], { ...env, ANTHROPIC_API_KEY: 'stale' });
    expectRefusal(result, /Set ANTHROPIC_API_KEY/);
  });

  test("runs the tavern's cases, which a model that never picks cannot pass", async () => {
    const { api, env } = await openMessages();
    const { code, stdout } = await stageflag(['eval', tavern, join(tavern, 'cases.ts'), '--json'], { env });
    const expected = tavernCases.flatMap((each) => Object.values(each.expect));
    expect(JSON.parse(stdout).failures).toHaveLength(expected.filter(Boolean).length);
    expect(api.refused).toEqual([]);
    expect(code).toBe(1);
  });

  test('a misspelt name in a case does not compile', () => {
    const config = { extends: join(root, 'tsconfig.json'), include: [join(root, 'test/cli/case-types.ts')] };
    const cwd = project({ 'tsconfig.json': JSON.stringify(config) });
    link(cwd, '@types', join(root, 'node_modules/@types'));
    const compiled = spawnSync(process.execPath, [join(root, 'node_modules/typescript/bin/tsc')], {
      cwd,
      encoding: 'utf8',
    });
    expect(compiled).toMatchObject({ status: 0, stdout: '' });
  });
});
