import { expect, test } from 'vitest';
import { ana, bo, say, startBot, texts, variables } from '../campaigns/bot.ts';

/** Longer than any test, so that a stop which used it up would fail. */
const PATIENT = { graceSeconds: 3600 };

async function midReply(text) {
  const bot = await startBot({ earlyReply: false });
  const chat = await bot.start();
  const reply = bot.model.hold('reply');
  const sent = say(chat, text);
  await reply.reached;
  return { bot, chat, sent, release: reply.release };
}

test('a stop lets the running turn finish, and the inputs that wait are played after the restart, once each', async () => {
  const { bot, chat, sent, release } = await midReply('hello');
  const waiting = say(chat, 'me too', bo, 'second');
  await bot.next('accepted');
  const stopped = bot.engine.stop(PATIENT);
  release();
  await stopped;
  expect([await sent, await waiting]).toMatchObject([{ ok: true }, { code: 'interrupted' }]);
  expect(await chat.retry()).toMatchObject({ code: 'interrupted' });
  await expect(bot.start('late')).rejects.toMatchObject({ code: 'engine_closed' });

  await bot.restart();
  expect(await bot.engine.glance('table')).toMatchObject({ unfinished: true });
  const again = await bot.open();
  expect(await say(again, 'me too', bo, 'second')).toMatchObject({ code: 'duplicate' });
  expect(await texts(again)).toEqual(['Come in.', 'hello', 'You said, hello.', 'me too', 'You said, me too.']);
});

test('a turn that outlasts the grace period is marked, and Retry resumes it after the restart', async () => {
  const { bot, sent, release } = await midReply('sit roll');
  await bot.restart();
  release();
  expect(await sent).toMatchObject({ code: 'interrupted' });
  const chat = await bot.open();
  expect(await texts(chat, 'failure')).toHaveLength(1);
  await chat.retry();
  expect(await chat.snapshot()).toMatchObject({ cut: false, variables: { heard: 1, rolls: [expect.any(Number)] } });
  expect(await texts(chat, 'failure')).toEqual([]);
});

test.each(['before', 'after'])(
  'a stop does not wait for an approval asked for %s it, which is denied',
  async (when) => {
    const { bot, release } = await midReply('pay');
    if (when === 'before') await Promise.all([bot.next('approval'), release()]);
    await Promise.all([bot.engine.stop(PATIENT), release()]);
    await bot.restart();
    const chat = await bot.open();
    await chat.retry();
    expect(await chat.transcript()).toContainEqual(expect.objectContaining({ name: 'pay', status: 'denied' }));
    expect(await chat.snapshot()).toMatchObject({ approvals: [], variables: { till: 0 } });
  },
);

test('an external call that a crash cuts short has an unknown outcome, and is not run again', async () => {
  let mails = 0;
  const mail = () => {
    mails++;
    bot.store.writesLeft = 0;
  };
  const bot = await startBot({ host: { mail } });
  await expect(say(await bot.start(), 'mail')).rejects.toMatchObject({ code: 'store_failed' });
  await bot.restart();
  const chat = await bot.open();
  await chat.retry();
  expect(await chat.transcript()).toContainEqual(expect.objectContaining({ name: 'mail', status: 'unknown' }));
  expect(mails).toBe(1);
});

test('an input is stored before any model call, and an entry before it is shown', async () => {
  const bot = await startBot();
  const chat = await bot.start();
  const unstored = [];
  chat.subscribe(({ entry }) => entry && !bot.stored().includes(entry.id) && unstored.push(entry));
  const inference = bot.model.hold('inference');
  const sent = say(chat, 'thunder roll remember owls');
  await inference.reached;
  expect(bot.stored()).toContain('thunder roll remember owls');
  inference.release();
  await sent;
  await chat.press({ name: 'buy', player: ana });
  expect(unstored).toEqual([]);
  expect(await variables(chat)).toMatchObject({ facts: ['owls'], till: 2 });
});

test('a closed engine refuses every call', async () => {
  const bot = await startBot();
  const chat = await bot.start();
  await bot.engine.close();
  await expect(say(chat, 'hello')).rejects.toMatchObject({ code: 'engine_closed' });
  await expect(bot.engine.open('table')).rejects.toMatchObject({ code: 'engine_closed' });
});
