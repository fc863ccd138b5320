import { defineWorld, z } from 'stageflag';
import { expect, test } from 'vitest';
import { ana, chatter, SHORT_MEMORY, say, startBot, texts, variables } from '../campaigns/bot.ts';

const roles = { host: { name: 'Ilse', description: 'The new owner.' } };
/** The inn with other roles and flags, no parts, a new variable and one of another type. */
const edited = defineWorld({
  name: 'inn',
  roles,
  flags: ['open'],
  variables: { heard: z.string().default('nothing'), guests: z.int().default(3) },
}).scenario([]);
const renamed = defineWorld({ name: 'hotel', roles }).scenario([]);

async function saved() {
  const bot = await startBot(SHORT_MEMORY);
  const chat = await bot.start();
  await chatter(chat, 8);
  await say(chat, 'sit wind roll remember KESTRELWOOD');
  await chat.press({ name: 'buy', player: ana });
  await chat.settled();
  return { bot, chat, before: await chat.snapshot(), transcript: await chat.transcript() };
}

test('under an edited scenario a chat plays on, new variables get defaults, and nothing stored is lost', async () => {
  const { bot, before, transcript } = await saved();
  await bot.restart({ scenarios: [edited] });
  const chat = await bot.open();
  expect(await chat.transcript()).toEqual(transcript);
  expect(await say(chat, 'hello')).toEqual({ ok: true });
  await bot.pass(60);
  const expected = {
    flags: before.flags,
    players: before.players,
    variables: { ...before.variables, heard: 'nothing', guests: 3 },
    setAside: [{ variable: 'heard', value: 9 }],
  };
  expect(await chat.snapshot()).toMatchObject(expected);
  expect(bot.logs).toEqual([expect.stringContaining('no longer fits')]);
  await chat.undo();
  await chat.undo();
  expect(await chat.snapshot()).toMatchObject({ variables: { guests: 3, till: 0 }, setAside: expected.setAside });
});

test('a turn that was cut under the old scenario does not wedge the chat', async () => {
  const { bot, chat: old } = await saved();
  bot.model.failing.add('reply');
  await say(old, 'hello');
  bot.model.failing.clear();
  await bot.restart({ scenarios: [edited] });
  const chat = await bot.open();
  await chat.retry();
  expect(await say(chat, 'Anyone there?')).toEqual({ ok: true });
  expect((await chat.transcript()).at(-1)).toMatchObject({ speaker: 'Ilse' });
});

test('a chat whose scenario is gone waits for it, with its timers', async () => {
  const { bot, before, transcript } = await saved();
  await bot.restart({ scenarios: [renamed] });
  await bot.pass(600);
  const chat = await bot.open();
  for (const outcome of [await say(chat, 'hello'), await chat.resume(), await chat.retry(), await chat.adjust({})]) {
    expect(outcome).toMatchObject({
      code: 'paused',
      message: expect.stringContaining('no longer has the scenario "inn"'),
    });
  }
  expect(await chat.snapshot()).toMatchObject({ status: 'paused', variables: before.variables });
  expect(await chat.transcript()).toEqual(transcript);
  await bot.restart();
  await bot.pass(1);
  expect(await variables(await bot.open())).toEqual({ ...before.variables, bells: 1 });
});

test('a chat whose scenario is gone can still forget a player, be ended and be replaced', async () => {
  const { bot } = await saved();
  await bot.restart({ scenarios: [renamed] });
  const chat = await bot.open();
  await chat.forget('ana');
  expect(bot.stored()).not.toContain('KESTRELWOOD');
  await chat.end();
  expect(await texts(await bot.engine.start('table', 'hotel'))).toEqual([]);
});

test('a chat in a newer format is refused and left as it is', async () => {
  const { bot } = await saved();
  await bot.restart();
  for (const [key, text] of bot.store.data) bot.store.data.set(key, text.replace('\\"v\\":1', '\\"v\\":2'));
  const stored = bot.stored();
  await expect(bot.engine.open('table')).rejects.toMatchObject({ code: 'unknown_format' });
  await expect(bot.start()).rejects.toMatchObject({ code: 'unknown_format' });
  expect(bot.stored()).toBe(stored);
});
