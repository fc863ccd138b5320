import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ana, bo, onScreen, say, startBot, storedIds } from '../campaigns/bot.ts';

const LINES = ['sit roll', 'hum remember owls', 'pay', 'thunder wind', 'the bill', 'Pell rise', 'mail'];

/** Everything that can be done to a chat. `n` is a small number that varies it. */
const ACTS = {
  say: ({ chat, n, step }) => say(chat, LINES[n], n % 2 ? ana : bo, `message ${step}`),
  buy: ({ chat }) => chat.press({ name: 'buy', player: ana }),
  pay: ({ chat }) => chat.use({ name: 'pay', player: bo }),
  pause: ({ chat }) => chat.pause(),
  end: ({ chat }) => chat.end(),
  resume: ({ chat }) => chat.resume(),
  undo: ({ chat }) => chat.undo(),
  retry: ({ chat }) => chat.retry(),
  adjust: ({ chat }) => chat.adjust({ flags: 'dizzy' }),
  erase: ({ chat, n, step }) => chat.erase(`message ${step - n}`, `message ${step - n - 1}`),
  edit: ({ chat, n, step }) => chat.edit(`message ${step - n}`, { text: 'never mind' }),
  forget: ({ chat }) => chat.forget('bo'),
  wait: ({ bot }) => void bot.pass(30),
  modelFails: ({ bot, n }) => (n < 3 ? bot.model.failing.add('reply') : bot.model.failing.clear()),
  storeFails: ({ bot, n }) => Object.assign(bot.store, { writesLeft: n < 3 ? n * 2 : Infinity }),
};

const act = fc.oneof(fc.constantFrom('say', 'say', 'say', 'resume'), fc.constantFrom(...Object.keys(ACTS)));
const steps = fc.array(fc.tuple(act, fc.nat(6), fc.nat(300)), { minLength: 1, maxLength: 60, size: 'max' });

test('whatever is done at once and at whatever moment, every call ends, what is shown is stored, and play goes on', async () => {
  const property = fc.asyncProperty(steps, async (played) => {
    const bot = await startBot({ limits: { historyTokens: 150, undoTurns: 4 } });
    const chat = await bot.start();
    chat.subscribe(({ approval }) => {
      if (approval && !approval.answer)
        setImmediate(() =>
          chat.answer({ approval: approval.id, player: { ...ana, gameMaster: true }, allow: true }).catch(() => {}),
        );
    });
    const calls = [];
    for (const [step, [name, n, ticks]] of played.entries()) {
      const call = Promise.resolve(ACTS[name]({ bot, chat, n, step }));
      calls.push(call.catch((error) => (error.code === 'store_failed' ? undefined : { thrown: error })));
      for (let tick = 0; tick < ticks; tick++) await (tick === 200 ? new Promise(setImmediate) : undefined);
    }
    expect((await Promise.all(calls)).filter((result) => result?.thrown)).toEqual([]);
    await chat.settled().catch(() => {});
    bot.store.writesLeft = Infinity;
    bot.model.failing.clear();
    await chat.resume();
    expect(await say(chat, 'hello')).toEqual({ ok: true });
    await chat.settled();
    expect(bot.logs.filter((line) => !/the store is down|model is busy/.test(line))).toEqual([]);
    expect(onScreen(bot.events)).toEqual(await storedIds(chat));
    await bot.engine.delete('table');
    expect(bot.store.data.size).toBe(1);
    await bot.engine.close();
  });
  await fc.assert(property, { seed: 7, numRuns: 150 });
}, 120_000);
