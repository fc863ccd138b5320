import { inspect } from 'node:util';
import { claude } from 'stageflag';
import { expect, onTestFinished, test } from 'vitest';
import { onScreen, say, startBot, storedIds, texts, variables } from '../campaigns/bot.ts';
import { startMessages } from '../support/messages/server.ts';

const SAID = 'My cat is called Pomegranate';
const roll = [{ name: 'roll' }];
const remember = [{ name: 'remember', input: { fact: 'a cat called Pomegranate' } }];

async function onClaude({ retries = 0, ...options } = {}) {
  const api = await startMessages(options);
  const logged = [];
  const log = (...line) => void logged.push(inspect(line, { depth: 10 }));
  const model = claude({ baseURL: api.url, apiKey: api.key, retries, stallSeconds: 2 });
  const bot = await startBot({ model, earlyReply: false, logger: { info: log, warn: log, error: log } });
  onTestFinished(async () => {
    await bot.engine.close();
    await api.close();
    // Whatever went wrong, the log has neither the key nor a player's words.
    expect(logged.join()).not.toMatch(new RegExp(`${api.key}|Pomegranate`));
  });
  return { api, bot, logged, chat: await bot.start() };
}

test.each([
  ['a 429', { fault: 'rate_limit' }],
  ['a 529', { fault: 'overloaded' }],
  ['a spend limit', { fault: 'spend_limit' }],
  ['an error mid-stream', { text: `So, ${SAID}`, calls: roll, fault: 'error_event', after: 6 }],
  ['a dropped connection', { text: `So, ${SAID}`, calls: roll, fault: 'drop', after: 6 }],
  ['a stall', { text: `So, ${SAID}`, calls: roll, fault: 'stall', after: 6 }],
  ['a cut tool call', { calls: remember, fault: 'cut_call' }],
  ['a refusal after text', { text: `So, ${SAID}`, calls: roll, stop: 'refusal' }],
  ['an empty reply', { text: '' }],
  ['bad JSON in a call', { calls: remember, fault: 'bad_json' }],
])('%s is reported, runs no tool and leaves no text, and Retry then answers', async (_, fault) => {
  const { api, bot, chat, logged } = await onClaude();
  api.options.script = ({ kind }) => (kind === 'text' ? fault : undefined);
  expect(await say(chat, SAID)).toMatchObject({ code: 'failed' });
  expect(await chat.snapshot()).toMatchObject({ cut: true, variables: { heard: 1, rolls: [], facts: [] } });
  expect((await chat.transcript()).map(({ kind }) => kind)).toEqual(['character', 'player', 'failure']);
  expect(onScreen(bot.events)).toEqual(await storedIds(chat));
  expect(logged).not.toEqual([]);

  api.options.script = undefined;
  expect(await chat.retry()).toEqual({ ok: true });
  expect(await texts(chat)).toEqual(['Come in.', SAID, 'Okay.']);
  expect(bot.engine.stats()).toMatchObject({ modelCallsRunning: 0, turnsRunning: 0 });
});

test.each(['rate_limit', 'overloaded'])('one %s is retried, and players see nothing of it', async (fault) => {
  const { api, chat } = await onClaude({ retries: 1 });
  api.reply({ fault, retryAfter: 0 }, 'Here.');
  await say(chat, SAID);
  expect(await texts(chat)).toEqual(['Come in.', SAID, 'Here.']);
});

test('after a failure that follows a tool call, Retry goes on from its result', async () => {
  const { api, chat } = await onClaude();
  api.reply({ text: 'Rolling.', calls: roll }, { fault: 'overloaded' }, 'There.');
  await say(chat, SAID);
  await chat.retry();
  const { rolls } = await variables(chat);
  expect(await texts(chat)).toEqual(['Come in.', SAID, 'Rolling.', `${rolls}`, 'There.']);
  expect(api.refused).toEqual([]);
});

test('the next message is answered though the last reply failed', async () => {
  const { api, chat } = await onClaude();
  api.reply({ fault: 'server_error' });
  await say(chat, SAID);
  expect(await say(chat, 'Hello?')).toEqual({ ok: true });
  expect(await chat.snapshot()).toMatchObject({ cut: false, variables: { heard: 2 } });
});

test.each([{ fault: 'bad_json' }, { fault: 'overloaded' }, { text: SAID }])(
  'when inference gives %j, the reply still comes',
  async (fault) => {
    const { api, chat } = await onClaude();
    api.options.script = ({ kind }) => (kind === 'inference' ? fault : undefined);
    expect(await say(chat, SAID)).toEqual({ ok: true });
    expect(await texts(chat)).toEqual(['Come in.', SAID, 'Okay.']);
    expect((await chat.inspect()).steps).toContainEqual(expect.objectContaining({ code: 'inference_failed' }));
  },
);

test('a 400 on a beta feature is worked around', async () => {
  const { api, chat } = await onClaude({ lacks: ['tool_changes'] });
  api.reply({ calls: remember }, 'Noted.');
  expect(await say(chat, SAID)).toEqual({ ok: true });
  expect(api.refused).not.toEqual([]);
  expect(await variables(chat)).toMatchObject({ facts: [remember[0].input.fact] });
});
