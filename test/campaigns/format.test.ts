import { expect, test } from 'vitest';
import { ana, mapStore, say, startBot, texts, variables } from './bot.ts';
import stored from './format-1.json' with { type: 'json' };

// The fixture is what a user's store holds. If a test here fails, mend the engine and leave the file as it is.
const restored = () => startBot({}, { store: mapStore(new Map(Object.entries(stored))) });

test('a chat in format 1 opens with all that it held, and deals with what was waiting', async () => {
  const bot = await restored();
  expect(await bot.engine.chats('server')).toEqual(['table']);
  expect(await bot.engine.memos.read('table')).toEqual({ shown: 1 });
  expect(await bot.engine.glance('table')).toMatchObject({ status: 'playing', unfinished: true });
  const chat = await bot.open();
  expect(await chat.snapshot()).toMatchObject({
    flags: ['sitting', 'wound'],
    variables: { heard: 7, facts: ['owls'], till: 2, rolls: [expect.any(Number)] },
    players: [{ id: 'ana' }, { id: 'bo', variables: { gold: 8 }, persona: { description: 'A wet pedlar.' } }],
    approvals: [],
  });
  expect(await texts(chat, 'character')).toContain('You said, Is there a room?.');
  expect(await chat.transcript()).toContainEqual(expect.objectContaining({ name: 'pay', status: 'denied' }));
  expect(await chat.entry('message 0')).toMatchObject({ text: 'I am WINTERBOURNE' });
  expect(await chat.summaries()).toContainEqual({ role: 'bard', secret: true, text: 'So far OSPREY-SEVEN.' });
  expect((await chat.parts()).map(({ part }) => part.name)).toContain('gossip');
  expect((await chat.usage()).today.server).toBeGreaterThan(0);
  expect(bot.logs).toEqual([]);
});

test('its timer rings with the chat not loaded', async () => {
  const bot = await restored();
  await bot.pass(60);
  expect(bot.events).toContainEqual({ type: 'entry', entry: expect.objectContaining({ text: 'The bell rings.' }) });
});

test('its cut turn resumes, its turns are undone, it plays on, and it is deleted whole', async () => {
  const bot = await restored();
  const chat = await bot.open();
  while (!(await chat.snapshot()).cut) expect(await chat.undo()).toEqual({ ok: true });
  await chat.retry();
  expect((await variables(chat)).rolls).toHaveLength(2);
  while ((await chat.undo()).ok);
  expect(await chat.snapshot()).toMatchObject({ flags: ['sitting'], variables: { heard: 4, till: 0 } });
  expect(await say(chat, 'rise', ana)).toEqual({ ok: true });
  expect(bot.model.asked('reply').at(-1).history[0].text).toContain('WINTERBOURNE');
  await bot.engine.delete('table');
  expect([...bot.store.data.keys()].filter((key) => !/witness|spending/.test(key))).toEqual([]);
});
