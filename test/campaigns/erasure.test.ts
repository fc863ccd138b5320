import { expect, test } from 'vitest';
import { textOf } from './actor.ts';
import {
  ana,
  bo,
  chatter,
  mapStore,
  onScreen,
  SHORT_MEMORY,
  say,
  startBot,
  storedIds,
  texts,
  variables,
} from './bot.ts';

const MARKER = 'QUILLFEATHER';
const MARKED = new RegExp(MARKER, 'i');

/** A chat in which the marker has spread from Ana's message to everything that can hold text. */
async function marked() {
  const bot = await startBot(SHORT_MEMORY);
  const chat = await bot.start();
  await say(chat, `Please remember ${MARKER}`, ana, 'first');
  await chatter(chat, 12);
  // Another player's turn repeats it too, in another case.
  await chat.use({ name: 'remember', arguments: { fact: `the ${MARKER.toLowerCase()} tale` }, player: bo });
  await chat.setPersona(ana, { name: 'Ana', description: `Wears a ${MARKER}` });
  await chat.use({ name: 'pay', arguments: { fact: MARKER }, player: bo });
  await chat.settled();
  expect((await chat.summaries())[0].text).toContain(MARKER);
  return { bot, chat };
}

test('after forget, a marker is in no stored value, and neither undo nor Retry brings it back', async () => {
  const { bot, chat } = await marked();
  const held = bot.next('approval');
  const sent = [say(chat, `Now pay ${MARKER}`)];
  await held;
  sent.push(say(chat, `Still waiting, ${MARKER}`));
  await bot.next('accepted');

  expect(await chat.forget('ana')).toEqual({ ok: true });
  expect(bot.stored()).not.toMatch(MARKED);
  expect(bot.stored()).not.toContain('\\"ana\\"');
  expect(await sent[1]).toMatchObject({ code: 'not_found' });
  await sent[0];
  bot.model.prompts.length = 0;
  await chatter(chat, 1);
  await chat.retry();
  while ((await chat.undo()).ok) expect(bot.stored()).not.toMatch(MARKED);
  await chat.settled();
  expect(bot.model.prompts.map(textOf).join()).not.toMatch(MARKED);
  expect(onScreen(bot.events)).toEqual(await storedIds(chat));
});

test('a forget that is cut short at any write is finished by asking again', async () => {
  const { bot: first } = await marked();
  await first.restart();
  await first.open();
  for (let writes = 0, done = false; !done; writes++) {
    const bot = await startBot(SHORT_MEMORY, { store: mapStore(new Map(first.store.data)) });
    bot.store.writesLeft = writes;
    done = await (await bot.open()).forget('ana').then(Boolean, () => false);
    await bot.restart();
    await (await bot.open()).forget('ana');
    expect(bot.stored()).not.toMatch(MARKED);
    await bot.engine.close();
  }
});

test("forget leaves others' messages and holdings, and words that were not the player's own", async () => {
  const chat = await (await startBot()).start();
  await say(chat, 'remember lighthouse', bo);
  await chat.press({ name: 'buy', player: bo });
  await say(chat, 'Everyone knows the lighthouse, but not Zanzibar');
  await say(chat, 'What is Zanzibar?', bo);
  await chat.forget('ana');
  expect(await texts(chat, 'player')).toEqual(['remember lighthouse', 'What is Zanzibar?']);
  expect((await texts(chat, 'character')).slice(-2)).toEqual(['You said, ….', 'You said, What is …?.']);
  expect(await chat.snapshot()).toMatchObject({
    variables: { facts: ['lighthouse'] },
    players: [{ id: 'bo', variables: { gold: 8 } }],
  });
});

test('an erased message leaves every record and summary, and what it caused stays', async () => {
  const bot = await startBot(SHORT_MEMORY);
  const chat = await bot.start();
  await say(chat, `sit ${MARKER} 555-0199`, ana, 'first');
  await chatter(chat, 12);
  expect(await chat.erase('first')).toEqual({ ok: true });
  await chat.settled();
  expect(bot.stored()).not.toMatch(/QUILLFEATHER|555-0199/);
  expect(await chat.summaries()).not.toEqual([]);
  expect((await chat.snapshot()).flags).toEqual(['sitting']);
  expect(await chat.erase('first')).toMatchObject({ code: 'not_found' });
});

test('deleting a message does not change a one-word value that the rules may look for', async () => {
  const chat = await (await startBot()).start();
  await say(chat, 'Please remember longsword', ana, 'first');
  await chat.erase('first');
  expect(await variables(chat)).toMatchObject({ facts: ['longsword'] });
});

test('erasing the message that is being answered withdraws the reply', async () => {
  const bot = await startBot({ earlyReply: false });
  const chat = await bot.start();
  const reply = bot.model.hold('reply');
  const sent = say(chat, `I am ${MARKER}`, ana, 'first');
  await reply.reached;
  await chat.erase('first');
  await sent;
  expect(await texts(chat)).toEqual(['Come in.']);
  expect(onScreen(bot.events)).toEqual(await storedIds(chat));
  expect(bot.stored()).not.toMatch(MARKED);
});

test('erasing an older message restarts the running reply without it, and an unknown one does not', async () => {
  const bot = await startBot({ earlyReply: false });
  const chat = await bot.start();
  await say(chat, `I am ${MARKER}`, ana, 'first');
  const reply = bot.model.hold('reply');
  const sent = say(chat, 'hello');
  await reply.reached;
  expect(await chat.erase('chatter in the channel')).toMatchObject({ code: 'not_found' });
  await chat.erase('first');
  reply.release();
  expect(await sent).toEqual({ ok: true });
  expect(bot.model.asked('reply').map((prompt) => MARKED.test(textOf(prompt)))).toEqual([true, true, false]);
});

test('a message that is erased the moment it is sent is never answered', async () => {
  const bot = await startBot();
  const chat = await bot.start();
  bot.model.hold('reply');
  await Promise.all([say(chat, `I am ${MARKER}`, ana, 'first'), chat.erase('first')]);
  expect(bot.stored()).not.toMatch(MARKED);
});

test('a waiting message can be edited, and answers only to the id that a repost gave it', async () => {
  const bot = await startBot();
  const chat = await bot.start();
  const reply = bot.model.hold('reply');
  const work = [say(chat, 'hello', bo), say(chat, 'a: helo', ana, 'typed')];
  await reply.reached;
  work.push(chat.edit('typed', { text: 'hello', speaker: 'Ash', id: 'reposted' }));
  await chat.snapshot();
  await new Promise(setImmediate);
  const erased = chat.erase('typed');
  reply.release();
  await Promise.all([...work, erased]);
  expect(await chat.entry('reposted')).toMatchObject({ speaker: 'Ash', text: 'hello' });
});

test('an edit outlasts undo, and reaches the next prompt', async () => {
  const bot = await startBot();
  const chat = await bot.start();
  await say(chat, 'helo', ana, 'first');
  await chatter(chat, 2);
  await chat.edit('first', { text: 'Good evening' });
  await chat.undo();
  await chatter(chat, 1);
  expect(textOf(bot.model.asked('reply').at(-1))).toContain('Good evening');
});

async function played() {
  const bot = await startBot({ limits: { historyTokens: 300, undoTurns: 3 } });
  const chat = await bot.start();
  for (let turn = 0; turn < 12; turn++) await say(chat, 'wind roll remember owls', ana, `message ${turn}`);
  await chat.undo();
  await chat.settled();
  await bot.engine.memos.write('table', { shown: 1 });
  return bot;
}

const keysOf = ({ store }) => [...store.data.keys()].filter((key) => !key.endsWith('witness'));

test('deleting a chat in the middle of a turn leaves no key, timer or listing', async () => {
  const bot = await played();
  const reply = bot.model.hold('reply');
  const sent = say(await bot.open(), 'hello', ana, 'last').catch(({ code }) => code);
  await reply.reached;
  await bot.engine.delete('table');
  await bot.engine.memos.write('table', { late: true });
  expect(await sent).toBe('no_chat');
  expect(keysOf(bot)).toEqual([]);
  expect(await bot.engine.servers()).toEqual([]);
  expect(bot.engine.stats()).toMatchObject({ chatsInMemory: 0, timersPending: 0, modelCallsRunning: 0 });
});

test('a deletion that a crash cuts short at any write has either not begun, or is finished after the restart', async () => {
  const first = await played();
  const whole = await texts(await first.open());
  for (let writes = 0, done = false; !done; writes++) {
    const bot = await startBot({}, { store: mapStore(new Map(first.store.data)) });
    bot.store.writesLeft = writes;
    done = await bot.engine.delete('table').then(
      () => true,
      () => false,
    );
    await bot.restart();
    await bot.pass(1);
    if (writes < 2) expect(await texts(await bot.open())).toEqual(whole);
    else expect(keysOf(bot).filter((key) => !key.includes('servers/'))).toEqual([]);
    expect(await bot.engine.servers()).toEqual(writes < 2 ? ['server'] : []);
    await bot.engine.close();
  }
});

test('a start that a crash cuts short leaves no listing', async () => {
  const bot = await startBot();
  bot.store.writesLeft = 2;
  await expect(bot.start()).rejects.toMatchObject({ code: 'store_failed' });
  await bot.restart();
  await bot.pass(1);
  expect(keysOf(bot)).toEqual([]);
});
