import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { gate, labels, setTable } from '../support/table.ts';
import { ale, bare, innWorld, roll, world } from './inn.ts';

test('a reply appears with its first words, grows by editing, and stays one message', async () => {
  const t = await setTable(bare);
  const [second, last] = [gate(), gate()];
  t.reply('Shut the door, ', second.wait, 'would you? ', last.wait, 'It is cold.');
  t.ana.say(t.channel, 'Hello');
  await t.discord.until(() => t.shown()[0] === 'Mara: Shut the door,');
  second.open();
  await t.discord.until(() => t.shown()[0] === 'Mara: Shut the door, would you?');
  last.open();
  await t.settle();
  expect(t.shown()).toEqual(['Mara: Shut the door, would you? It is cold.']);
  expect(t.discord.avatarUrl(t.posts()[0].author.avatar)).toBe('https://example.com/mara.png');
  expect([t.discord.refusals, t.logs]).toEqual([[], []]);
});

test('the webhook is ready before the first words, which then need one request', async () => {
  const t = await setTable(bare);
  const thinking = gate();
  t.reply(thinking.wait, 'Well.');
  t.ana.say(t.channel, 'Hello');
  await t.discord.until(() => t.channel.webhooks().length === 1 && t.channel.isTyping());
  await t.flush();
  const before = t.discord.requests.length;
  thinking.open();
  await t.settle();
  expect(t.discord.requests.slice(before).map(({ method, route }) => `${method} ${route}`)).toEqual([
    'POST /webhooks/:webhook/:token',
  ]);
});

test('1,500 characters over 10 s take at most 12 requests, the webhook, buttons and typing included', async () => {
  const t = await setTable(world.scenario([ale]), { discord: { rateLimits: {} } });
  const before = t.discord.requests.length;
  t.reply(...Array.from({ length: 150 }, (_, index) => [sleep(600 + (index * 10_000) / 150), 'ten chars ']).flat());
  await t.say('Talk');
  expect(t.posts().at(-1).content).toHaveLength(1499);
  expect([t.channel.messages().flatMap(labels), labels(t.posts()[0])]).toEqual([['Ale'], ['Ale']]);
  expect(t.discord.requests.length - before).toBeLessThanOrEqual(12);
  expect(t.discord.refusals).toEqual([]);
});

test('while requests are queueing, typing is skipped', async () => {
  const t = await setTable(bare, { client: { rest: { globalRequestsPerSecond: 2 } } });
  const [listed, thinking] = [gate(), gate()];
  t.discord.fail({ match: /^GET .*webhooks$/, delay: listed.wait });
  t.reply(thinking.wait, 'Well.');
  t.ana.say(t.channel, 'Hello');
  await expect.poll(() => t.prompts).toHaveLength(1);
  await sleep(500);
  listed.open();
  thinking.open();
  await t.settle();
  expect([t.shown(), t.discord.requests.filter(({ path }) => path.endsWith('/typing'))]).toEqual([['Mara: Well.'], []]);
});

test('2,500 streamed characters all appear', async () => {
  const t = await setTable(bare);
  const more = gate();
  const sentences = Array.from({ length: 125 }, (_, index) => `Line number ${100 + index} is. `);
  t.reply(...sentences.slice(0, 90), more.wait, ...sentences.slice(90));
  t.ana.say(t.channel, 'Hello');
  await t.discord.until(() => t.posts()[0]?.content.length > 1700);
  more.open();
  await t.settle();
  expect(t.posts().map(({ content }) => content.at(-1))).toEqual(['.', '.']);
  expect(
    t
      .posts()
      .map(({ content }) => content)
      .join(' '),
  ).toBe(sentences.join('').trim());
});

test.each([
  ['a 2,100-character code block', `\`\`\`js\n${'let a = 1;\n'.repeat(191)}\`\`\``],
  ['1,999 letters and then a fence', `${'a'.repeat(1999)}\`\`\`\ncode\n\`\`\``],
])('%s makes two messages with whole fences', async (_name, text) => {
  const t = await setTable(bare);
  t.reply(text);
  await t.say('Hello');
  expect(t.posts()).toHaveLength(2);
  for (const { content } of t.posts())
    expect(content.match(/`+/g) ?? []).toEqual(content.includes('`') ? ['```', '```'] : []);
});

test('an emoji after 1,999 letters is whole', async () => {
  const t = await setTable(bare);
  t.reply('a'.repeat(1999), '\ud83d', '\ude00');
  await t.say('Hello');
  expect(
    t
      .posts()
      .map(({ content }) => content)
      .join(''),
  ).toBe(`${'a'.repeat(1999)}😀`);
});

test.each([[[]], [['ManageWebhooks']]])(
  'nothing that the model writes pings, in a post or an edit (denied: %j)',
  async (denied) => {
    const t = await setTable(bare);
    t.channel.denyBot(denied);
    const more = gate();
    t.reply(`@everyone <@${t.bo.id}> listen. `, more.wait, `@here <@${t.ana.id}> too.`);
    t.ana.say(t.channel, 'Hello');
    await t.discord.until(() => t.posts()[0]);
    more.open();
    await t.settle();
    expect(t.posts()[0]).toMatchObject({ content: expect.stringContaining('too.'), pings: [] });
  },
);

test('a turn with no text posts nothing, and typing is not renewed', async () => {
  const t = await setTable(bare);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const thinking = gate();
  t.reply(thinking.wait, ' ');
  t.ana.say(t.channel, 'Hello');
  await t.discord.until(() => t.channel.isTyping());
  thinking.open();
  await t.settle();
  await vi.advanceTimersByTimeAsync(20_000);
  await t.settle();
  expect(t.discord.requests.filter(({ path }) => path.endsWith('/typing'))).toHaveLength(1);
  expect(t.posts().filter(({ webhook_id, content }) => webhook_id || !content)).toEqual([]);
});

test("a reply ends before it speaks a player's line", async () => {
  const t = await setTable(bare);
  t.reply('Try it.\nAn', 'a: I draw my sword');
  await t.say('Hello');
  expect(t.shown()).toEqual(['Mara: Try it.']);
});

test('reasoning before a lone closing tag is withdrawn', async () => {
  const t = await setTable(bare);
  const more = gate();
  t.reply('She wants ale, so I should offer some. ', more.wait, '</think>', 'Ale?');
  t.ana.say(t.channel, 'Hello');
  await t.discord.until(() => t.posts()[0]);
  more.open();
  await t.settle();
  expect(t.shown()).toEqual(['Mara: Ale?']);
});

test('cancelReply withdraws what was posted', async () => {
  const hush = world.tool({ name: 'hush', description: 'Stop.', display: 'hidden', cancelReply: true });
  const t = await setTable(world.scenario([hush]));
  const more = gate();
  t.reply('The heir is ', more.wait, { call: 'hush' });
  t.ana.say(t.channel, 'Who?');
  await t.discord.until(() => t.posts()[0]);
  more.open();
  await t.settle();
  expect(t.shown()).toEqual([]);
});

test('a failed reply is withdrawn, and any player may have it tried again, once', async () => {
  const t = await setTable(world.scenario([roll]));
  t.reply('I was going to ', new Error('overloaded'));
  await t.say('Hello');
  const [failure] = t.posts();
  expect(t.posts().map(labels)).toEqual([['Retry']]);
  t.reply('Hello yourself.');
  await t.press(t.bo, failure, 'Retry');
  expect(t.shown()).toEqual(['Mara: Hello yourself.']);
  const [answer] = await t.press(t.bo, t.posts()[0], 'stageflag:retry:1', true);
  expect(answer.content).toMatch(/dealt with/);
  expect(t.shown()).toEqual(['Mara: Hello yourself.']);
});

test('threads and forum posts are scenes of their own, on their channel’s one webhook', async () => {
  const t = await setTable(bare);
  const forum = t.guild.addChannel('tales', { forum: true });
  for (const thread of [t.channel.addThread('cellar'), t.channel.addThread('attic'), forum.addThread('first')]) {
    await t.command(t.gm, 'scene start', {}, thread);
    t.reply(`In the ${thread.name}.`);
    await t.say('Hello', t.ana, thread);
    expect(t.shown(thread)).toEqual([`Mara: In the ${thread.name}.`]);
    await t.command(t.gm, 'scene undo', {}, thread);
    expect(t.shown(thread)).toEqual([]);
  }
  expect([t.channel.webhooks().length, forum.webhooks().length, t.shown(), t.discord.refusals]).toEqual([1, 1, [], []]);
});

test('a name that Discord forbids still gets its own messages', async () => {
  const t = await setTable(innWorld({ roles: { clyde: { name: 'Clyde of Discord', greeting: 'Hi.' } } }).scenario([]));
  expect(t.shown()[0].replaceAll('\u200a', '')).toBe('Clyde of Discord: Hi.');
  expect(t.discord.refusals).toEqual([]);
});

test("a card's picture is the avatar of a webhook of its own, which goes when the picture changes", async () => {
  const cast = (picture) =>
    innWorld({
      roles: {
        a: { name: 'Ada', greeting: 'Hi.', avatar: `data:image/png;base64,${Buffer.from(picture).toString('base64')}` },
        b: { name: 'Bea' },
      },
    }).scenario([]);
  const t = await setTable(cast('first picture'));
  await t.say('Bea?');
  const [ada, bea] = t.posts();
  expect(Buffer.from(t.discord.file(ada.author.avatar).data).toString()).toBe('first picture');
  expect(bea.author).toMatchObject({ username: 'Bea', avatar: null });
  await t.restart({ engine: { scenarios: [cast('second picture')] } });
  await t.say('Ada?');
  expect(Buffer.from(t.discord.file(t.posts().at(-1).author.avatar).data).toString()).toBe('second picture');
  expect(t.channel.webhooks()).toHaveLength(2);
});
