import { expect, test } from 'vitest';
import { textOf } from './actor.ts';
import { ana, bo, onScreen, say, startBot, storedIds, texts, variables } from './bot.ts';

/** A chat whose reply to Ana is being written. */
async function midReply(text = 'sit roll') {
  const bot = await startBot({ earlyReply: false });
  const chat = await bot.start();
  const reply = bot.model.hold('reply');
  const sent = say(chat, text);
  await reply.reached;
  return { bot, chat, sent, release: reply.release };
}

test.each(['pause', 'end'])(
  '%s stops the reply at once, and resume finishes the turn, even after a restart',
  async (stop) => {
    const { bot, chat, sent, release } = await midReply();
    expect(await chat[stop]()).toEqual({ ok: true });
    expect(await sent).toMatchObject({ code: 'interrupted' });
    expect(await say(chat, 'hello')).toMatchObject({ code: stop === 'end' ? 'ended' : 'paused' });
    expect(onScreen(bot.events)).toEqual(await storedIds(chat));
    release();
    await bot.restart();
    await (await bot.open()).resume();
    const resumed = await bot.open();
    expect(await texts(resumed, 'character')).toHaveLength(3);
    expect(await variables(resumed)).toMatchObject({ heard: 1, rolls: [expect.any(Number)] });
  },
);

test('a pause never waits for a turn, at whatever moment of its start it comes', async () => {
  const bot = await startBot();
  for (let ticks = 0; ticks < 400; ticks += 3) {
    const chat = await bot.start(`table ${ticks}`);
    await say(chat, 'hello');
    const reply = bot.model.hold('reply');
    const work = ticks % 2 ? say(chat, 'hello') : chat.retry();
    for (let tick = 0; tick < ticks; tick++) await undefined;
    expect(await chat.pause()).toEqual({ ok: true });
    reply.release();
    await work;
  }
});

test('a pause does not wait for a Retry that is queued ahead of it', async () => {
  const { chat } = await midReply();
  const retried = chat.retry();
  expect(await chat.pause()).toEqual({ ok: true });
  expect(await retried).toMatchObject({ code: 'interrupted' });
});

test('an adjustment in a pause calls no model, and the reply then goes on with it', async () => {
  const { bot, chat, release } = await midReply('hello');
  await chat.pause();
  const asked = bot.model.prompts.length;
  await chat.adjust({ flags: 'sitting' });
  expect(bot.model.prompts).toHaveLength(asked);
  release();
  await chat.resume();
  await chat.settled();
  expect(textOf(bot.model.asked('reply').at(-1))).toContain('Everyone is seated');
  expect(await texts(chat)).toEqual(['Come in.', 'hello', 'You said, hello.']);
});

test('a turn that is undone in a pause does not go on', async () => {
  const { bot, chat, release } = await midReply();
  await chat.pause();
  await chat.undo();
  release();
  await chat.resume();
  await chat.settled();
  expect(await texts(chat)).toEqual(['Come in.']);
  expect(bot.model.asked('reply')).toHaveLength(1);
});

test('whoever waits for a turn hears how it went, if it is paused and resumed at once', async () => {
  const { chat, sent, release } = await midReply();
  await Promise.all([chat.pause(), chat.resume()]);
  release();
  expect(await sent).toEqual({ ok: true });
});

test('inputs wait out a pause, and are dropped by an end', async () => {
  for (const stop of ['pause', 'end']) {
    const { bot, chat, release } = await midReply();
    const waiting = say(chat, 'me too', bo);
    await bot.next('accepted');
    await chat[stop]();
    expect(await waiting).toMatchObject({ code: stop === 'end' ? 'ended' : 'interrupted' });
    release();
    await chat.resume();
    await chat.settled();
    expect(await variables(chat)).toMatchObject({ heard: stop === 'end' ? 1 : 2 });
  }
});

test('a call that waits for approval outlasts a pause and an adjustment', async () => {
  const bot = await startBot();
  const chat = await bot.start();
  void say(chat, 'pay');
  const { approval } = await bot.next('approval');
  await chat.pause();
  await chat.adjust({ flags: 'dizzy' });
  await chat.answer({ approval: approval.id, player: ana, allow: true });
  await chat.resume();
  await chat.settled();
  expect(await variables(chat)).toMatchObject({ till: 3 });
  await say(chat, 'hello');
  expect(await chat.entry(approval.id)).toMatchObject({ status: 'ok' });
});

test('chat time stands still in a pause, and runs on while the bot is down', async () => {
  const bot = await startBot();
  const chat = await bot.start();
  await say(chat, 'wind');
  await chat.pause();
  await bot.pass(600);
  await chat.resume();
  await bot.engine.close();
  await bot.pass(59);
  await bot.restart();
  expect(await (await bot.open()).snapshot()).toMatchObject({ time: { seconds: 59 }, variables: { bells: 0 } });
  await bot.pass(1);
  expect(await variables(await bot.open())).toMatchObject({ bells: 1 });
});

test('a new chat replaces an ended one, and no other', async () => {
  const bot = await startBot();
  const chat = await bot.start();
  await say(chat, 'The first story');
  await expect(bot.start()).rejects.toMatchObject({ code: 'chat_exists' });
  await chat.end();
  expect(await texts(await bot.start())).toEqual(['Come in.']);
  expect(bot.stored()).not.toContain('The first story');
});
