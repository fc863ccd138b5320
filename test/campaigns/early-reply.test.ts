import fc from 'fast-check';
import { expect, test } from 'vitest';
import { say, startBot } from './bot.ts';

const WORDS = ['sit', 'rise', 'hum', 'wink', 'dance', 'roll', 'remember', 'thunder', 'exit', 'enter', 'Pell', 'Mara'];

async function play(messages, earlyReply) {
  const bot = await startBot({ earlyReply, limits: { historyTokens: 400 } });
  const chat = await bot.start();
  for (const words of messages) {
    await say(chat, ['well', ...words].join(' '));
    await chat.settled();
  }
  const transcript = (await chat.transcript()).map(({ id, reply, ...entry }) => entry);
  const said = bot.events.flatMap((event) => (event.type === 'text' ? event.delta : []));
  const result = { transcript, said, snapshot: await chat.snapshot(), summaries: await chat.summaries() };
  await bot.engine.close();
  return { result, requests: bot.model.prompts.length };
}

test('with the early reply, what is shown and stored is the same as without', async () => {
  let wasted = 0;
  const messages = fc.array(fc.shuffledSubarray(WORDS, { maxLength: 3 }), { minLength: 5, maxLength: 15 });
  const property = fc.asyncProperty(messages, async (played) => {
    const [early, plain] = [await play(played, true), await play(played, false)];
    expect(early.result).toEqual(plain.result);
    wasted += early.requests - plain.requests;
  });
  await fc.assert(property, { seed: 8, numRuns: 30 });
  expect(wasted).toBeGreaterThan(0);
});

test('the reply is asked for while inference runs, and is neither shown early nor asked for twice', async () => {
  const bot = await startBot();
  const chat = await bot.start();
  const inference = bot.model.hold('inference');
  const sent = say(chat, 'hello');
  await expect.poll(() => bot.model.asked('reply')).toHaveLength(1);
  expect(bot.events.some(({ type }) => type === 'text')).toBe(false);
  inference.release();
  await sent;
  expect(bot.model.asked('reply')).toHaveLength(1);
});

test('it backs off while most guesses are wrong, and comes back when they are right again', async () => {
  const bot = await startBot();
  const chat = await bot.start();
  const requestsFor = async (text) => {
    bot.model.prompts.length = 0;
    await say(chat, text);
    return bot.model.asked('reply').length;
  };
  const requests = [];
  for (let turn = 0; turn < 10; turn++) requests.push(await requestsFor('hum'));
  expect(requests).toEqual([2, 2, 2, 2, 2, 1, 1, 1, 1, 1]);
  for (let turn = 0; turn < 4; turn++) await requestsFor('hello');
  expect(await requestsFor('hum')).toBe(2);
  await bot.pass(3600);
  await requestsFor('hello');
  await bot.pass(3600);
  expect(await requestsFor('hum')).toBe(1);
});
