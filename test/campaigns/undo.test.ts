import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ana, onScreen, SHORT_MEMORY, say, startBot, storedIds, texts, variables } from './bot.ts';

const WORDS = ['sit', 'rise', 'hum', 'wink', 'dance', 'roll', 'remember', 'thunder', 'wind', 'exit', 'enter', 'Pell'];

const step = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.record({ say: fc.shuffledSubarray(WORDS, { minLength: 1, maxLength: 4 }), who: fc.nat(2) }),
  },
  { weight: 3, arbitrary: fc.constant('undo') },
  { weight: 4, arbitrary: fc.constantFrom('retry', 'restart', 'wait', 'buy', 'adjust', 'finale') },
);

function storedState({ store }) {
  const records = [...store.data.values()].map((text) => JSON.parse(text).value);
  return JSON.parse(records.find((text) => text.includes('"undoFrom"'))).state;
}

test('among random turns, retries and restarts, an undo gives the state and transcript from before that turn', async () => {
  let undone = 0;
  const property = fc.asyncProperty(fc.array(step, { minLength: 20, maxLength: 40 }), async (steps) => {
    const bot = await startBot(SHORT_MEMORY);
    let chat = await bot.start();
    const left = new Map();
    const now = async () => ({ state: storedState(bot), transcript: await chat.transcript() });
    for (const next of steps) {
      const { turn } = await chat.inspect();
      left.set(turn, await now());
      if (next === 'undo' && (await chat.undo()).ok) {
        expect(await now()).toEqual(left.get(turn - 1));
        undone++;
      }
      if (next === 'retry') await chat.retry();
      if (next === 'restart') await bot.restart();
      if (next === 'wait') await bot.pass(61);
      if (next === 'buy') await chat.press({ name: 'buy', player: ana });
      if (next === 'adjust') await chat.adjust({ flags: 'dizzy', variables: { till: turn } });
      if (next === 'finale') await say(chat, 'finale');
      if (next.say) await say(chat, next.say.join(' '), { id: `p${next.who}`, name: `P${next.who}` });
      chat = await bot.open();
      expect(onScreen(bot.events)).toEqual(await storedIds(chat));
    }
    expect(bot.logs).toEqual([]);
    await bot.engine.close();
  });
  await fc.assert(property, { seed: 5, numRuns: 30 });
  expect(undone).toBeGreaterThan(100);
});

test('undo goes 25 turns back and no further', async () => {
  const chat = await (await startBot()).start();
  for (let turn = 0; turn < 30; turn++) await say(chat, 'hello');
  for (let turn = 0; turn < 25; turn++) expect(await chat.undo()).toEqual({ ok: true });
  expect(await chat.undo()).toMatchObject({ code: 'nothing_to_undo' });
  expect(await variables(chat)).toMatchObject({ heard: 5 });
});

test('a timer that is undone waits its full time again', async () => {
  const bot = await startBot();
  const chat = await bot.start();
  await say(chat, 'wind');
  await bot.pass(70);
  await chat.undo();
  await bot.pass(59);
  expect(await variables(chat)).toMatchObject({ bells: 0 });
  await bot.pass(1);
  expect(await variables(chat)).toMatchObject({ bells: 1 });
});

test('neither Retry, undo nor a restart gives another roll', async () => {
  const bot = await startBot();
  let chat = await bot.start();
  await say(chat, 'roll');
  const { rolls } = await variables(chat);
  expect(rolls).toHaveLength(1);
  await chat.retry();
  expect(await variables(chat)).toMatchObject({ rolls, heard: 1 });
  await bot.restart();
  chat = await bot.open();
  await chat.undo();
  await say(chat, 'sit first');
  await chat.use({ name: 'roll', player: ana });
  expect(await variables(chat)).toMatchObject({ rolls });
});

test('Retry replaces the reply and its effects, and keeps what the message caused', async () => {
  const bot = await startBot();
  const chat = await bot.start();
  await say(chat, 'sit remember owls');
  const before = await chat.transcript();
  await chat.retry();
  const after = await chat.transcript();
  expect(after.map(({ text }) => text)).toEqual(before.map(({ text }) => text));
  expect(after.filter(({ id }) => before.some((entry) => entry.id === id))).toEqual(before.slice(0, 2));
  expect(await chat.snapshot()).toMatchObject({ flags: ['sitting'], variables: { facts: ['owls'] } });
});

test('neither undo nor Retry passes an external call', async () => {
  const sent = [];
  const chat = await (await startBot({ host: { mail: (id) => void sent.push(id) } })).start();
  await say(chat, 'mail');
  expect(await chat.retry()).toMatchObject({ code: 'external' });
  await say(chat, 'hello');
  expect(await chat.undo()).toEqual({ ok: true });
  expect(await chat.undo()).toMatchObject({ code: 'external' });
  expect(sent).toHaveLength(1);
});

test('undo and Retry withdraw the approval that the turn asked for, so nobody pays twice', async () => {
  const chat = await (await startBot()).start();
  await say(chat, 'the bill');
  await chat.retry();
  expect((await chat.snapshot()).approvals).toHaveLength(1);
  await chat.undo();
  await chat.settled();
  expect((await chat.snapshot()).approvals).toEqual([]);
  expect(await texts(chat)).toEqual(['Come in.']);
});

test('a call that a player made by hand keeps waiting through an undo', async () => {
  const chat = await (await startBot()).start();
  await chat.join(ana);
  await say(chat, 'hello');
  const { awaiting } = await chat.use({ name: 'pay', player: ana });
  await chat.undo();
  await chat.answer({ approval: awaiting, player: ana, allow: true });
  await chat.settled();
  expect(await variables(chat)).toMatchObject({ till: 3, heard: 0 });
});
