import { describe, expect, test } from 'vitest';
import { gate, setTable } from '../support/table.ts';
import { bare } from './inn.ts';

test('a channel with no scene costs no model call, no write and no request, and at most one read', async () => {
  const t = await setTable(bare);
  const quiet = [t.guild.addChannel('general'), t.guild.addChannel('memes')];
  const [calls, requests] = [t.store.calls.length, t.discord.requests.length];
  for (const channel of [...quiet, ...quiet, ...quiet]) {
    const message = t.ana.say(channel, `<@${t.discord.bot.id}> Mara?`);
    t.ana.edit(message, 'Pell?');
    t.ana.delete(message);
  }
  await t.settle();
  expect(t.store.calls.slice(calls).filter((call) => !call.startsWith('get'))).toEqual([]);
  expect(t.store.calls.length - calls).toBeLessThanOrEqual(quiet.length);
  expect([t.prompts, t.discord.requests.length]).toEqual([[], requests]);
});

test("a deleted thread with no scene costs no read of the server's scenes", async () => {
  const t = await setTable(bare);
  const calls = t.store.calls.length;
  t.channel.addThread('ticket').delete();
  await t.settle();
  expect(t.store.calls.slice(calls)).toEqual([]);
});

test("talk in an ended scene's channel writes nothing", async () => {
  const t = await setTable(bare);
  await t.command(t.gm, 'scene end');
  await t.restart();
  const before = new Map(t.store.data);
  await t.say('Good game');
  await t.plugin.close();
  expect([...t.store.data].filter(([key, value]) => before.get(key) !== value)).toEqual([]);
});

test('out-of-character talk is ignored, and an aside is cut from a message', async () => {
  const t = await setTable(bare);
  for (const text of ['((brb))', '// lag', 'OOC: hi', '((one)) ((two (really)))', 'I sit. ((sorry,\nlate))'])
    await t.say(text);
  expect(await t.lines()).toEqual(['Ana: I sit.', 'Mara: Okay.']);
});

test("the host's prefix commands can be left out of play, also after a time offline", async () => {
  const ignore = ({ content }) => (content === 'Boom' ? JSON.parse(content) : content.startsWith('!'));
  const t = await setTable(bare, { attach: { ignore } });
  await t.say('!ping');
  await t.stop();
  for (const text of ['!pong', 'Boom', 'Hello']) t.ana.say(t.channel, text);
  await t.boot();
  expect(await t.lines()).toEqual(['Ana: Hello', 'Mara: Okay.']);
  expect(t.logs).toMatchObject([{ message: expect.stringContaining('`ignore`') }]);
});

test('mentions read as names, and players as their nicknames', async () => {
  const t = await setTable(bare);
  const cy = t.guild.addMember('cy1990', { nick: 'Cy' });
  await t.say(`<@${t.bo.id}> meet me in <#${t.channel.id}> <:ale:123456789012345678>`, cy);
  expect((await t.lines())[0]).toBe('Cy: @Bo meet me in #tavern :ale:');
});

test('another bot or webhook that answers every message starts no loop', async () => {
  const t = await setTable(bare);
  const parrot = t.guild.addMember('Parrot', { bot: true });
  await t.say('Hello');
  await t.say('Okay, Mara.', parrot);
  t.channel.sayAsWebhook('Feed', 'Okay, Mara.');
  await t.settle();
  expect(await t.lines()).toEqual(['Ana: Hello', 'Mara: Okay.']);
});

test('an addressed scene hears everything, and answers only mentions, replies and names', async () => {
  const t = await setTable(bare, { start: { listen: 'addressed' } });
  await t.restart();
  for (const text of ['@here hi', '@everyone hi', 'A marathon spell']) await t.say(text);
  expect([t.shown(), (await t.lines()).length]).toEqual([[], 3]);
  await t.say(`<@${t.discord.bot.id}> hi`);
  await t.say('Sing, pell!');
  t.bo.say(t.channel, 'And you?', { replyTo: t.posts()[0] });
  await t.settle();
  expect(t.shown()).toEqual(['Mara: Okay.', 'Pell: Okay.', 'Mara: Okay.']);
});

test.each([[[]], [['ManageWebhooks']]])(
  "a reply to a character's message is answered by that character (denied: %j)",
  async (denied) => {
    const t = await setTable(bare);
    t.channel.denyBot(denied);
    await t.say('Pell?');
    await t.say('Mara?');
    await t.restart();
    t.bo.say(t.channel, 'Go on', { replyTo: t.posts()[0] });
    await t.settle();
    expect((await t.lines()).at(-1)).toBe('Pell: Okay.');
  },
);

test('a message that arrives twice is one turn, also across a restart', async () => {
  const t = await setTable(bare);
  const message = t.ana.say(t.channel, 'Hello');
  t.discord.redeliver(message);
  await t.settle();
  await t.restart();
  t.discord.redeliver(message);
  await t.settle();
  expect(t.shown()).toEqual(['Mara: Okay.']);
});

test('edits and deletions reach the transcript, also for messages from before a restart', async () => {
  const t = await setTable(bare, { client: { partials: [] } });
  const said = [];
  for (const text of ['One', 'Two', 'Three', 'Four']) said.push(await t.say(text));
  await t.restart();
  t.ana.edit(said[0], 'First');
  t.ana.edit(said[1], '((never mind))');
  t.channel.deleteMessages(said[2], t.posts()[0], t.posts()[1]);
  await t.settle();
  await expect.poll(() => t.lines()).toEqual(['Ana: First', 'Mara: Okay.', 'Ana: Four', 'Mara: Okay.']);
});

test('an edit during a reply holds up no later message', async () => {
  const t = await setTable(bare);
  const busy = gate();
  t.reply('Wait', busy.wait);
  const message = t.ana.say(t.channel, 'Helo');
  await t.discord.until(() => t.posts()[0]);
  t.ana.edit(message, 'Hello');
  t.bo.say(t.channel, 'Me too');
  await expect.poll(() => t.engine.stats().inputsWaiting).toBe(1);
  busy.open();
  await t.settle();
  expect(await t.lines()).toEqual(['Ana: Hello', 'Mara: Wait', 'Bo: Me too', 'Mara: Okay.']);
});

describe('proxy bots', () => {
  test.each(['deletion', 'repost'])(
    'the original and its repost are one turn, when the %s comes first',
    async (first) => {
      const t = await setTable(bare);
      const busy = gate();
      t.reply('Evening', busy.wait);
      const original = t.ana.say(t.channel, 'k: I wave.');
      await t.discord.until(() => t.posts()[0]);
      if (first === 'deletion') t.channel.deleteMessages(original);
      const copy = t.channel.sayAsWebhook('Kestrel', `> Reply to Mara\nI wave.`);
      if (first === 'repost') t.channel.deleteMessages(original);
      await t.flush();
      busy.open();
      await t.settle();
      await t.restart();
      expect([await t.lines(), t.shown()]).toEqual([['Kestrel: I wave.', 'Mara: Evening'], ['Mara: Evening']]);
      expect((await (await t.chat()).transcript())[0].player).toBe(t.ana.id);
      t.channel.deleteMessages(copy);
      await expect.poll(() => t.lines()).toEqual(['Mara: Evening']);
    },
  );

  test('a deletion with no repost is carried out, and an unrelated webhook takes nothing over', async () => {
    const t = await setTable(bare);
    t.ana.delete(await t.say('Oops'));
    t.channel.sayAsWebhook('Feed', 'News');
    await expect.poll(() => t.lines(), { timeout: 15_000 }).toEqual(['Mara: Okay.']);
  });

  test('a held deletion is carried out at close', async () => {
    const t = await setTable(bare);
    t.ana.delete(await t.say('Oops'));
    await t.flush();
    await t.restart();
    expect(await t.lines()).toEqual(['Mara: Okay.']);
  });
});

describe('refused messages are told once', () => {
  const warnings = (t) => t.shown().filter((line) => line.includes('⚠️'));

  test('too long', async () => {
    const t = await setTable(bare, { engine: { limits: { textLength: 100 } } });
    const message = await t.say('a'.repeat(101));
    expect(t.posts()).toMatchObject([
      { content: expect.stringContaining('too long'), message_reference: { message_id: message.id }, pings: [] },
    ]);
  });

  test('too fast', async () => {
    const t = await setTable(bare, { engine: { budget: { inputsPerMinute: 1 } } });
    for (const text of ['One', 'Two', 'Three']) await t.say(text);
    expect([warnings(t).length, await t.lines()]).toEqual([1, ['Ana: One', 'Mara: Okay.']]);
  });

  test('over the spending cap', async () => {
    const t = await setTable(bare, { engine: { budget: { perServer: 0.005 } } });
    for (const who of [t.ana, t.bo, t.gm]) await t.say('Hello', who);
    expect([warnings(t).length, t.prompts.length]).toEqual([1, 1]);
  });

  test('a full inbox', async () => {
    const t = await setTable(bare, { engine: { limits: { inbox: 1 } } });
    const busy = gate();
    t.reply('Wait', busy.wait);
    t.ana.say(t.channel, 'One');
    await t.discord.until(() => t.posts()[0]);
    for (const who of [t.ana, t.bo, t.gm]) who.say(t.channel, 'More');
    await t.discord.until(() => warnings(t)[0]);
    busy.open();
    await t.settle();
    expect(warnings(t)).toHaveLength(1);
  });
});
