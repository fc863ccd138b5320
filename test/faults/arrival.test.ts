import { expect, test } from 'vitest';
import { ana, bo, onScreen, say, startBot, storedIds, texts, variables } from '../campaigns/bot.ts';

/** Enough to carry a message from `send` to the end of its first commit. */
const TICKS = 120;

test('a message to a free chat is stored with its turn, in one commit, before it is shown or a model is asked', async () => {
  const bot = await startBot();
  const chat = await bot.start();
  await chat.settled();
  const seen = [];
  bot.engine.subscribe(({ type }) => {
    if (type !== 'accepted' && type !== 'entry') return;
    const head = [...bot.store.data.values()].find((value) => value.includes('inbox'));
    const { inbox, turn } = JSON.parse(JSON.parse(head).value);
    seen.push({ type, inbox, heard: turn.entries[0]?.text, requests: bot.model.prompts.length });
  });
  await say(chat, 'hello');
  const stored = { inbox: [], heard: 'hello', requests: 0 };
  expect(seen.slice(0, 2)).toEqual([
    { type: 'accepted', ...stored },
    { type: 'entry', ...stored },
  ]);
});

test('a message that cannot be stored costs nothing, and can be sent again', async () => {
  const bot = await startBot();
  const chat = await bot.start();
  await chat.settled();
  bot.store.writesLeft = 0;
  await expect(say(chat, 'hello', ana, 'first')).rejects.toMatchObject({ code: 'store_failed' });
  expect(bot.model.prompts).toEqual([]);
  bot.store.writesLeft = Infinity;
  await bot.pass(5);
  expect(await say(chat, 'hello', ana, 'first')).toEqual({ ok: true });
  expect(await texts(chat)).toEqual(['Come in.', 'hello', 'You said, hello.']);
});

test.each([
  ['a pause', (_bot, chat) => chat.pause()],
  ['a restart', (bot) => bot.restart()],
  ['the same message', (_bot, chat) => say(chat, 'hello', ana, 'first')],
  ['the erasure of another player', (_bot, chat) => chat.forget(bo.id)],
])('whenever %s comes as a message arrives, the message is heard once if it was accepted', async (_, meddle) => {
  for (let ticks = 0; ticks < TICKS; ticks++) {
    const bot = await startBot();
    const chat = await bot.start();
    await chat.settled();
    const sent = say(chat, 'hello', ana, 'first');
    for (let tick = 0; tick < ticks; tick++) await null;
    await Promise.allSettled([sent, meddle(bot, chat)]);

    const again = await bot.open();
    await again.resume();
    await again.retry({ cutOnly: true });
    await again.settled();
    const accepted = bot.events.filter(({ type }) => type === 'accepted').length;
    expect(accepted).toBeLessThanOrEqual(1);
    expect(await texts(again)).toEqual(['Come in.', ...(accepted ? ['hello', 'You said, hello.'] : [])]);
    expect(await variables(again)).toMatchObject({ heard: accepted });
    expect(onScreen(bot.events)).toEqual(await storedIds(again));
    await bot.engine.close();
  }
});
