import { setImmediate } from 'node:timers/promises';
import type { ChatOf } from 'stageflag';
import { call, rehearse } from 'stageflag/testing';
import { expect, test } from 'vitest';
import { inn, logbook, quietly } from './inn.ts';
import { gate } from './live.ts';

type Chat = ChatOf<typeof inn>;

const limits = { firingSeconds: 0.2 };
const UNTOUCHED = { pot: 0, mood: 'calm', shelf: [] };

function spin(milliseconds = Infinity) {
  const end = performance.now() + milliseconds;
  while (performance.now() < end);
}

function meddle(chat: Chat) {
  chat.setFlag('wears_hat');
  chat.variables.pot = 5;
  chat.variables.shelf.push('rum');
  chat.variables.gold = 0;
  chat.note('Meddled.');
  chat.setRoleEnabled('cook', true);
  chat.setActions('extra', [{ name: 'extra', description: 'x' }]);
  chat.trigger('next');
  chat.end();
}

test.each<[string, () => unknown]>([
  ['throws', () => JSON.parse('{password')],
  ['rejects', () => Promise.reject(new Error('password'))],
  ['rejects with nothing', () => Promise.reject()],
  ['rejects with what cannot be printed', () => Promise.reject(Object.create(null))],
  ['never settles', () => new Promise(() => {})],
  ['spins for ever', () => spin()],
  ['spins for ever in an async function', async () => spin()],
  ['spins past its limit after an await', () => setImmediate().then(() => spin(250))],
])('code that %s changes nothing, and the chat carries on', async (_, fault) => {
  const faulty = inn.tool({
    name: 'faulty',
    description: 'x',
    display: 'hidden',
    once: true,
    setFlags: 'door_closed',
    run(_, chat) {
      meddle(chat);
      return fault();
    },
  });
  const scene = await quietly(inn.scenario([faulty, inn.event({ name: 'next' })]), { limits });
  await scene.say('Ana', 'Try.', { reply: [call('faulty'), 'Oh well.'] });
  expect(scene).toMatchObject({ flags: [], variables: UNTOUCHED, fired: [], ended: false, onStage: ['host', 'bard'] });
  expect([scene.player('Ana').variables.gold, scene.offered()]).toEqual([10, ['faulty', 'next']]);
  expect(scene.shown).toEqual(['Try.', 'faulty: It failed.', 'Oh well.']);
  expect(JSON.stringify(scene.prompts)).not.toContain('password');
});

test("code that fails is logged, and a game master's slip is not", async () => {
  const logger = logbook();
  const scenario = inn
    .scenario([inn.event({ name: 'crash', run: () => JSON.parse('{') })])
    .script((chat) => chat.addEventListener('start', () => JSON.parse('{')));
  const scene = await rehearse(scenario, { logger });
  await scene.trigger('crash');
  expect(await scene.adjust({ flags: 'wears_hta' })).toMatchObject({ code: 'bad_arguments' });
  expect(logger.lines).toEqual(Array(2).fill('A firing failed, and changed nothing.'));
});

test('code that runs out of time is told through its signal', async () => {
  let signal: AbortSignal | undefined;
  const wait = inn.event({
    name: 'wait',
    run(e) {
      signal = e.signal;
      return new Promise(() => {});
    },
  });
  const scene = await quietly(inn.scenario([wait]), { limits });
  await scene.trigger('wait');
  expect([signal?.aborted, scene.problems]).toEqual([true, [expect.stringContaining('0.2 seconds')]]);
});

test('the time limit can be lifted', async () => {
  const slow = inn.event({ name: 'slow', run: () => new Promise((resolve) => setTimeout(resolve, 20)) });
  const scene = await rehearse(inn.scenario([slow]), { limits: { firingSeconds: Infinity } });
  expect(await scene.trigger('slow')).toMatchObject({ ok: true });
});

test('a loop that is stopped inside a condition does not harm other chats', async () => {
  const stuck = await quietly(
    inn.scenario([
      inn.event({ name: 'pull', setFlags: 'cooldown', run: (_, chat) => chat.trigger('stuck') }),
      inn.event({ name: 'stuck', when: (chat) => chat.hasFlag('cooldown') && spin() }),
    ]),
    { limits },
  );
  await stuck.trigger('pull');
  const other = await rehearse(inn.scenario([inn.event({ name: 'bet', run: (_, chat) => chat.variables.pot++ })]));
  await other.trigger('bet');
  expect(other.variables.pot).toBe(1);
});

test('a listener that throws takes the whole firing with it', async () => {
  const scene = await quietly(
    inn
      .scenario([inn.event({ name: 'bet', run: (_, chat) => chat.variables.pot++ })])
      .script((chat) => chat.addEventListener('action:*', () => JSON.parse('{'))),
  );
  await scene.trigger('bet');
  expect(scene.variables).toEqual(UNTOUCHED);
});

test.each(['between turns', 'during another firing'])('late writes %s are ignored and logged', async (moment) => {
  const logger = logbook();
  const { open, opened } = gate();
  let late = Promise.resolve();
  const forgetful = inn.button({
    name: 'forgetful',
    label: 'Go',
    run(e, chat) {
      const { shelf } = chat.variables;
      late = opened.then(() => {
        shelf.push('gin');
        meddle(chat);
        e.player?.whisper('Late.');
        chat.setFlag('no_such_flag' as 'cooldown');
        chat.addEventListener('start', () => {});
        chat.refuse('Late.');
      });
    },
  });
  const next = inn.event({ name: 'next', run: () => Promise.all([open(), late]) });
  const scene = await rehearse(inn.scenario([forgetful, next]), { logger });
  await scene.press('Ana', 'forgetful');
  if (moment === 'between turns') await Promise.all([open(), late]);
  expect(await scene.trigger('next')).toMatchObject({ ok: true });
  expect(scene).toMatchObject({ flags: [], variables: UNTOUCHED, ended: false });
  expect([scene.player('Ana').shown, scene.player('Ana').variables.gold]).toEqual([[], 10]);
  expect(logger.lines).toContainEqual(expect.stringContaining('Is an await missing?'));
});

test('firings that overlap in two chats each change their own', async () => {
  const { open, opened } = gate();
  const scenario = inn.scenario([inn.button({ name: 'bet', label: 'Bet' })]).script((chat) => {
    chat.addEventListener('action:bet', async (e) => {
      if (e.player?.name === 'Bo') open();
      await opened;
      chat.variables.shelf.push(e.player?.name ?? '');
    });
  });
  const [one, two] = [await rehearse(scenario), await rehearse(scenario)];
  await Promise.all([one.press('Ana', 'bet'), two.press('Bo', 'bet')]);
  expect([one.variables.shelf, two.variables.shelf]).toEqual([['Ana'], ['Bo']]);
});
