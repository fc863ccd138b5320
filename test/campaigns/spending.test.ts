import { expect, test } from 'vitest';
import { ana, bo, chatter, say, startBot, texts, variables } from './bot.ts';

const DAY = 86_400;
const notices = ({ events }) => events.filter(({ type }) => type === 'notice');

test('by default a server stops at $5, is told once, also across a restart, and plays on the next day', async () => {
  const bot = await startBot({ budget: undefined, earlyReply: false }, { dollars: 1 });
  let chat = await bot.start();
  await say(chat, 'sit');
  await say(chat, 'hello');
  expect(bot.model.prompts).toHaveLength(5);
  expect(notices(bot)).toMatchObject([{ code: 'spending_cap' }]);

  await bot.restart();
  chat = await bot.open();
  expect(await say(chat, 'hello')).toMatchObject({ code: 'spending_cap', repeated: true });
  expect(await chat.retry()).toMatchObject({ code: 'spending_cap' });
  expect(await chat.press({ name: 'buy', player: ana })).toMatchObject({ ok: true });
  await chat.use({ name: 'roll', player: ana });
  expect(bot.model.prompts).toHaveLength(5);
  expect(notices(bot)).toHaveLength(1);
  expect(await chat.usage()).toMatchObject({ dollars: 5, today: { server: 5, serverCap: 5, totalCap: 25 } });
  expect(await say(await bot.start('other', 'another server'), 'hello')).toEqual({ ok: true });

  await bot.pass(DAY);
  expect(await say(chat, 'hello')).toEqual({ ok: true });
  expect((await chat.snapshot()).flags).toEqual(['sitting']);
});

test('the total cap stops every server, and each is told once', async () => {
  const bot = await startBot({ budget: { total: 4 }, earlyReply: false }, { dollars: 1 });
  await say(await bot.start('one', 'one'), 'hello');
  const chat = await bot.start('two', 'two');
  expect(await say(chat, 'hello')).toMatchObject({ code: 'spending_cap', repeated: false });
  expect(await say(chat, 'hello')).toMatchObject({ code: 'spending_cap', repeated: true });
});

test('a cap that is raised and reached again is told again', async () => {
  const bot = await startBot({ budget: { perServer: 1 } }, { dollars: 1 });
  await say(await bot.start(), 'hello');
  await bot.restart({ budget: { perServer: 4 } });
  await say(await bot.open(), 'hello');
  expect(notices(bot)).toHaveLength(2);
});

test('deleting the chat does not reset the cap, and old days leave the store', async () => {
  const bot = await startBot({ budget: { perServer: 1 } }, { dollars: 1 });
  await say(await bot.start(), 'hello');
  await bot.engine.delete('table');
  await bot.restart();
  expect(await say(await bot.start(), 'hello')).toMatchObject({ code: 'spending_cap' });
  await bot.engine.delete('table');
  await bot.pass(DAY);
  await bot.restart();
  await bot.engine.close();
  expect(bot.store.data.size).toBe(1);
});

test('what a turn has spent is stored with each step, so a crash does not lose it', async () => {
  const bot = await startBot({ earlyReply: false }, { dollars: 1 });
  const chat = await bot.start();
  const reply = bot.model.hold('reply');
  const sent = say(chat, 'sit').catch(() => {});
  await reply.reached;
  bot.store.writesLeft = 0;
  await Promise.all([sent, bot.restart()]);
  expect(await (await bot.open()).usage()).toMatchObject({ dollars: 2, today: { server: 2, total: 2 } });
});

test('a summary that meets the cap is quiet, and is written the next day', async () => {
  const bot = await startBot({ limits: { historyTokens: 100 }, earlyReply: false }, { dollars: 1 });
  await chatter(await bot.start(), 2);
  await bot.restart({ budget: { perServer: bot.model.prompts.length + 4 } });
  const chat = await bot.open();
  await chatter(chat, 1);
  expect([await chat.summaries(), bot.logs]).toEqual([[], []]);
  await bot.pass(DAY);
  await chatter(chat, 1);
  expect(await chat.summaries()).not.toEqual([]);
});

test('a player has 12 inputs a minute, is told once, and a restart gives no more', async () => {
  const bot = await startBot({ budget: undefined });
  let chat = await bot.start();
  for (let input = 0; input < 12; input++) await say(chat, 'hello');
  expect(await say(chat, 'hello')).toMatchObject({ code: 'rate_limited', repeated: false });
  expect(await say(chat, 'hello')).toMatchObject({ code: 'rate_limited', repeated: true });
  await bot.restart();
  chat = await bot.open();
  expect(await say(chat, 'hello')).toMatchObject({ code: 'rate_limited' });
  expect(await say(chat, 'hello', bo)).toEqual({ ok: true });
  expect(await chat.send({ player: ana, text: 'caught up', late: true })).toEqual({ ok: true });
  await bot.pass(60);
  await say(chat, 'again');
  expect(await variables(chat)).toMatchObject({ heard: 15 });
  expect((await texts(chat, 'player')).at(-1)).toBe('again');
});

test.each([
  [{ budget: { perserver: 1 } }, /perServer/],
  [{ budget: { total: Number.NaN } }, /must be a number/],
  [{ limits: { modelCalls: 0 } }, /at least 1/],
  [{ limits: { undoTurns: 2.5 } }, /whole number/],
])('%j is refused', async (options, message) => {
  await expect(startBot(options)).rejects.toThrow(message);
});
