import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { expectRefusal, inn, openMessages, PATIENCE, project, stageflag } from '../cli/command.ts';
import { pipe, SHIP, TAVERN } from './play.ts';

function expectOnceInOrder(printed: string, texts: string[]) {
  for (const text of texts) expect(printed.split(text), `"${text}" in:\n${printed}`).toHaveLength(2);
  expect(texts.toSorted((a, b) => printed.indexOf(a) - printed.indexOf(b))).toEqual(texts);
}

describe('piped play', { timeout: PATIENCE }, () => {
  test('plays each line to its end, and prints what happened once and in order', async () => {
    const lines = [
      'Have a seat.',
      '/roll_dice sides:6',
      '1',
      'Any gossip?',
      'I want the cellar key.',
      '1',
      ':as Ben',
      '/scene undo',
      ':as Ana',
      ':undo',
    ];
    const { code, stdout, stderr } = await pipe(TAVERN, `\ufeff${lines.join('\r\n')}`);
    expectOnceInOrder(stdout, [
      'It is no language model',
      'Odile: In, before the river',
      'Ana: Have a seat.',
      'Odile drags a stool',
      'pose.sitting on',
      'The d6 shows',
      '(🎲 Roll dice)',
      'You feel equal to anything',
      'Ana: tipsy on',
      '👂',
      'Waiting for @Ana',
      '[1] Allow',
      'Allowed by Ana',
      'cellar_open on',
      'You are Ben',
      'taken back',
      'cellar_open off',
    ]);
    expect(stdout).toMatch(/\(only you\).*game master/);
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  });

  test('logs a rejection that a handler left unawaited, and plays on', async () => {
    const slip = `inn.event({ name: 'slip', match: 'knock', run: () => void Promise.reject(new Error('No door.')) })`;
    const { code, stdout, stderr } = await pipe(inn(slip), 'Knock.\nStill here.\n');
    expect(stderr).toContain('No door.');
    expect(stdout).toContain('Ana: Still here.');
    expect(code).toBe(0);
  });

  test('has no cap on inputs, and leaves no store behind', async () => {
    const cwd = project({ 'scenario.ts': inn() });
    const lines = Array.from({ length: 20 }, (_, index) => `Line ${index}.`);
    const env = { ANTHROPIC_BASE_URL: '', STAGEFLAG_STORE: 'sqlite:real.db' };
    const { stdout } = await stageflag(['play', '.', '--no-browser'], { cwd, env, input: lines.join('\n') });
    expect(stdout.match(/^Odile: /gm)).toHaveLength(20);
    expect(readdirSync(cwd)).toEqual(['node_modules', 'scenario.ts']);
  });

  test('denies a call that the next line leaves unanswered, and explains a bad line', async () => {
    const { code, stdout } = await pipe(
      TAVERN,
      'The cellar key, please.\n/roll_dise\n/roll_dice side:3\n:skip x\n\x1b[2JHello',
    );
    expectOnceInOrder(stdout, [
      'so it is denied',
      'Did you mean "/roll_dice"',
      'Did you mean "sides"',
      'number of seconds',
      'Ana: [2JHello',
    ]);
    expect(stdout).not.toContain('cellar_open on');
    expect(code).toBe(0);
  });

  test('answers a modal field by field, and skips time', async () => {
    const { stdout } = await pipe(SHIP, ':press Plot\nVenus\n4\n:skip 3000\n');
    expectOnceInOrder(stdout, ['$course = "Venus", $speed = 4', 'A meteor strikes.', 'alarm on']);
  });

  test('uses the configured model, and fails if that does', async () => {
    const { api, env } = await openMessages();
    api.reply('Welcome, **stranger**.', { error: { status: 401, message: 'invalid x-api-key' } });
    const { code, stdout, stderr } = await pipe(inn(), 'Hello.\nAgain.\n', env);
    expect(stdout).toContain('Odile: Welcome, stranger.');
    expect(stdout).not.toContain('understudy');
    expect(stderr).toContain('ANTHROPIC_API_KEY');
    expect(code).toBe(1);
  });

  test('refuses a scenario that does not load', async () => {
    expectRefusal(await pipe(inn(`inn.button({ name: 'go', label: 'Go', when: 'lit' })`), 'Hello.\n'), /no flag "lit"/);
  });
});

describe('the understudy', { timeout: PATIENCE }, () => {
  test('picks actions and tools of any scenario by their descriptions, and fills their arguments', async () => {
    const lines = [
      'Lovely weather, Vesna.',
      'Start the engines!',
      'Fly us to venus at warp 12.',
      ':as Ben',
      'Hi.',
      ':as Ana',
      'Ben deserves a higher rank.',
    ];
    const { stdout } = await pipe(SHIP, lines.join('\n'));
    expectOnceInOrder(stdout, [
      'Ana: Start the engines!',
      'engines.running on',
      '$course = "Venus", $speed = 9',
      'Ben is now an ensign.',
    ]);
    expect(stdout).not.toContain('engines.running off');
  });
});
