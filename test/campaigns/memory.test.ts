import { expect, test } from 'vitest';
import { visibleTo } from '#core';
import { textOf } from './actor.ts';
import { ana, bo, chatter, SHORT_MEMORY, say, startBot, texts } from './bot.ts';

const narrators = async (chat) => (await chat.summaries()).find(({ role }) => !role)?.text;

/** Talks until a summary has been asked for, and leaves that request waiting. */
async function untilSummarising(bot, chat) {
  const summary = bot.model.hold('summary');
  while (bot.model.asked('summary').length === 0) await say(chat, 'Small talk about the rain and the road', bo);
  return summary;
}

test('through 5,000 messages the prompt stays in its budget, and the first message is still remembered', async () => {
  const bot = await startBot();
  const chat = await bot.start();
  await say(chat, 'I am called WINTERBOURNE');
  let [longest, last] = [0, undefined];
  for (let turn = 1; turn < 2500; turn++) {
    await say(chat, `Tell me of the road, the rain, the river and all that lies beyond the ford, part ${turn}`);
    last = bot.model.asked('reply').at(-1);
    longest = Math.max(longest, last.history.map(({ text }) => text).join('').length / 4);
    bot.model.prompts.length = bot.events.length = 0;
  }
  expect(longest).toBeGreaterThan(10_000);
  expect(longest).toBeLessThanOrEqual(16_000);
  expect(last.history[0].text).toMatch(/<summary>.*WINTERBOURNE/);
  expect(await texts(chat)).toHaveLength(5001);
}, 180_000);

test('replies go on, within the budget, while a summary never comes, and it catches up afterwards', async () => {
  const bot = await startBot(SHORT_MEMORY);
  const chat = await bot.start();
  const summary = await untilSummarising(bot, chat);
  await say(chat, 'I am called WINTERBOURNE');
  for (let turn = 0; turn < 40; turn++) expect(await say(chat, 'More talk about the rain')).toEqual({ ok: true });
  const { history } = bot.model.asked('reply').at(-1);
  expect(history.map(({ text }) => text).join('').length / 4).toBeLessThanOrEqual(300);
  summary.release();
  await chat.settled();
  expect(await narrators(chat)).toContain('WINTERBOURNE');
});

test('a summary that fails drops nothing, and is tried again, less and less often', async () => {
  const bot = await startBot(SHORT_MEMORY);
  const chat = await bot.start();
  bot.model.failing.add('summary');
  await say(chat, 'I am called WINTERBOURNE');
  await chatter(chat, 40);
  expect(bot.model.asked('summary').length).toBeGreaterThan(2);
  expect(bot.model.asked('summary').length).toBeLessThan(8);
  expect(bot.logs[0]).toContain('A summary failed');
  bot.model.failing.clear();
  await chatter(chat, 32);
  expect(await narrators(chat)).toContain('WINTERBOURNE');
  expect(await texts(chat, 'player')).toHaveLength(73);
});

test.each([
  ['erased', (chat) => chat.erase('first')],
  ['edited', (chat) => chat.edit('first', { text: 'I have no name' })],
  ['forgotten', (chat) => chat.forget('ana')],
])('a summary is dropped if its message is %s while it is written', async (how, change) => {
  const bot = await startBot(SHORT_MEMORY);
  const chat = await bot.start();
  await chat.send({ player: ana, id: 'first', text: 'I am called WINTERBOURNE', reply: false });
  const summary = await untilSummarising(bot, chat);
  expect(await change(chat), how).toEqual({ ok: true });
  summary.release();
  await chatter(chat, 10);
  expect(await narrators(chat)).toBe('So far .');
});

test('a summary is dropped if the turns that it covers are undone while it is written', async () => {
  const bot = await startBot(SHORT_MEMORY);
  const chat = await bot.start();
  await say(chat, 'I am called WINTERBOURNE');
  const summary = await untilSummarising(bot, chat);
  while ((await chat.undo()).ok);
  summary.release();
  await chat.settled();
  expect(bot.stored()).not.toContain('WINTERBOURNE');
});

test('closing does not wait for a summary, which is written after the restart', async () => {
  const bot = await startBot(SHORT_MEMORY, { dollars: 1 });
  const summary = await untilSummarising(bot, await bot.start());
  await bot.restart();
  summary.release();
  const chat = await bot.open();
  const { length } = bot.model.prompts;
  expect(await chat.usage()).toMatchObject({ dollars: length, today: { server: length } });
  await chatter(chat, 1);
  expect(await narrators(chat)).toBeDefined();
});

test("a game master's summary wins over one on its way, reaches the prompt, and can be undone", async () => {
  const bot = await startBot(SHORT_MEMORY);
  const chat = await bot.start();
  const summary = await untilSummarising(bot, chat);
  await chat.setSummary({ text: 'The KINGFISHER is dead.' });
  summary.release();
  await chatter(chat, 1);
  expect(bot.model.asked('reply').at(-1).history[0].text).toContain('KINGFISHER');
  await chat.undo();
  await chat.undo();
  await chat.settled();
  expect(bot.stored()).not.toContain('KINGFISHER');
});

test("an edit to an old message has the summary written again, unless a game master's text would be lost", async () => {
  const bot = await startBot(SHORT_MEMORY);
  const chat = await bot.start();
  await chat.send({ player: ana, id: 'first', text: 'I am called WINTERBOURNE', reply: false });
  await chatter(chat, 20);
  await chat.edit('first', { text: 'I am called SUMMERFIELD' });
  await chat.settled();
  expect(await narrators(chat)).toMatch(/^(?!.*WINTERBOURNE).*SUMMERFIELD/);

  await chat.setSummary({ text: 'SUMMERFIELD shot the KINGFISHER.' });
  await chatter(chat, 20);
  await chat.edit('first', { text: 'I am called SUMMERFIELD!' });
  await chat.settled();
  expect(await narrators(chat)).toContain('KINGFISHER');

  await chat.erase('first');
  await chat.settled();
  expect(bot.stored()).not.toContain('SUMMERFIELD');
});

test("one role's secret is in no other prompt, no other summary and no message", async () => {
  const bot = await startBot(SHORT_MEMORY);
  const chat = await bot.start();
  await say(chat, 'Mara confide');
  for (let round = 0; round < 8; round++) {
    for (const text of ['Pell sing and roll', 'Mara thunder hum', 'Mara sit']) await say(chat, text);
    await chat.settled();
  }
  const knowing = bot.model.prompts.filter((prompt) => textOf(prompt).includes('OSPREY'));
  expect(new Set(knowing.map(({ kind, role }) => `${kind} ${role}`))).toEqual(new Set(['reply bard', 'summary bard']));
  expect(new Set(bot.model.prompts.map(({ kind }) => kind)).size).toBe(4);
  const summaries = (await chat.summaries()).filter(({ text }) => text.includes('OSPREY'));
  expect(summaries).toMatchObject([{ role: 'bard', secret: true }]);
  expect(JSON.stringify((await chat.transcript()).filter((entry) => visibleTo(entry, 'everyone')))).not.toContain(
    'OSPREY',
  );
  await say(chat, 'Pell again');
  expect(textOf(bot.model.asked('reply').at(-1))).toContain('OSPREY');
});

test('a character never learns what was said while it was off stage, not even from a summary', async () => {
  const bot = await startBot(SHORT_MEMORY);
  const chat = await bot.start();
  for (const text of ['exit', 'The word is HALCYON', 'enter', 'Pell hello']) await say(chat, text);
  await chatter(chat, 20);
  await say(chat, 'Mara hello');
  const replies = bot.model.asked('reply');
  expect(
    replies
      .filter(({ role }) => role === 'bard')
      .map(textOf)
      .join(),
  ).toMatch(/^(?!.*HALCYON).*<summary>So far/);
  expect(replies.at(-1).history[0].text).toMatch(/<summary>.*HALCYON/);
});
