import { writeFileSync } from 'node:fs';
import { z } from 'stageflag';
import { describe, expect, test } from 'vitest';
import { scratchFile } from '../support/stores.ts';
import { gate, labels, setTable } from '../support/table.ts';
import { ale, bare, roll, world } from './inn.ts';

const nod = world.tool({ name: 'nod', description: 'Nod.', display: 'minimal', emoji: '👍' });
const ring = world.tool({
  name: 'ring',
  description: 'Ring.',
  display: 'hidden',
  arguments: { bell: z.string() },
  run: (e, chat) => chat.sound(e.arguments.bell),
});

describe.each([
  ['that the cache knows of', false],
  ['that only a refusal reveals', true],
])('a missing permission %s', (_name, silently) => {
  async function play(denied, ...steps) {
    const t = await setTable(world.scenario([roll, nod, ring]));
    t.channel.denyBot(denied, { silently });
    for (const text of ['One', 'Two', 'Three']) {
      t.reply(...steps);
      await t.say(text);
    }
    expect(t.discord.refusals.length).toBeLessThanOrEqual(silently ? denied.length + 1 : 0);
    return { t, first: t.shown().slice(0, t.shown().length / 3), logged: t.logs.map(({ message }) => message) };
  }

  test('webhooks: the bot posts with a name prefix', async () => {
    const { first, logged } = await play(['ManageWebhooks'], 'Hi.');
    expect([first, logged]).toEqual([['**Mara:** Hi.'], [expect.stringContaining('Manage Webhooks')]]);
  });

  test('files: a sound is left out', async () => {
    const bell = scratchFile('bell.mp3');
    writeFileSync(bell, 'ding');
    const { first, logged } = await play(['AttachFiles'], { call: 'ring', input: { bell } }, 'Heard that?');
    expect([first, logged]).toEqual([['Mara: Heard that?'], [expect.stringContaining('Attach Files')]]);
  });

  test('embeds: a card is text', async () => {
    const { first, logged } = await play(['ManageWebhooks', 'EmbedLinks'], { call: 'roll_dice', input: { sides: 6 } });
    expect(first).toEqual(['>>> **🎲 Roll dice** · Mara\nSides: 6\nRolled 6.']);
    expect(logged[1]).toContain('Embed Links');
  });

  test.each(['AddReactions', 'ReadMessageHistory'])('%s: a minimal call is a line', async (permission) => {
    const { first, logged } = await play([permission], { call: 'nod' });
    expect([first, logged.length]).toEqual([['-# 👍 Mara: Nod'], 1]);
  });

  test('sending: all goes through the webhook', async () => {
    const t = await setTable(world.scenario([ale]));
    await t.say('Hello');
    t.channel.denyBot(['SendMessages'], { silently });
    await t.press(t.ana, t.posts()[0], 'Ale');
    expect(t.posts()[1]).toMatchObject({ content: '-# An ale slides over.', webhook_id: expect.any(String) });
  });

  test('sending and webhooks: no more replies are paid for', async () => {
    const { t, logged } = await play(['SendMessages', 'ManageWebhooks'], 'Hi.');
    expect(t.prompts.length).toBe(silently ? 1 : 0);
    expect(logged.filter((message) => message.includes('Send Messages'))).toHaveLength(1);
  });
});

test('start names what is missing, and refuses if the bot cannot post', async () => {
  const t = await setTable(bare, { start: false });
  t.channel.denyBot(['SendMessages']);
  expect(await t.command(t.gm, 'scene start')).toMatch(/Without the Send Messages permission.*start again/);
  expect(await t.engine.chats(t.guild.id)).toEqual([]);
  t.channel.denyBot(['AddReactions']);
  expect(await t.command(t.gm, 'scene start')).toMatch(/has started.\nWithout the Add Reactions permission/);
});

test('a channel that has no room for a webhook is asked once', async () => {
  const t = await setTable(bare);
  for (let count = 0; count < 15; count++)
    await t.client.channels.cache.get(t.channel.id).createWebhook({ name: `host ${count}` });
  for (const text of ['One', 'Two']) await t.say(text);
  expect([t.shown(), t.discord.refusals.length]).toEqual([['**Mara:** Okay.', '**Mara:** Okay.'], 1]);
});

test('a webhook that is moved to another channel does not take the scene along', async () => {
  const t = await setTable(bare);
  const lobby = t.guild.addChannel('lobby');
  await t.say('One');
  await t.client.rest.patch(`/webhooks/${t.channel.webhooks()[0].id}`, { body: { channel_id: lobby.id } });
  await t.say('Two');
  expect([t.shown(), t.shown(lobby)]).toEqual([['Mara: Okay.', 'Mara: Okay.'], []]);
});

describe('deleted in the middle of a reply', () => {
  async function interrupt(remove) {
    const t = await setTable(world.scenario([ale]));
    const more = gate();
    t.reply('First half. ', more.wait, 'Second half.');
    t.ana.say(t.channel, 'Hello');
    remove(t, await t.discord.until(() => t.posts().find(({ webhook_id }) => webhook_id)));
    await t.flush();
    more.open();
    await t.settle();
    expect(t.discord.refusals.length).toBeLessThanOrEqual(2);
    expect(t.logs).toEqual([]);
    return t;
  }

  test('the message: it comes back whole', async () => {
    const t = await interrupt((t, post) => t.channel.deleteMessages(post));
    expect([t.shown(), (await t.lines())[1]]).toEqual(
      ['Mara: First half. Second half.'].flatMap((line) => [[line], line]),
    );
  });

  test('the webhook: a new one carries on from where it stopped', async () => {
    const t = await interrupt((t, post) => t.channel.deleteWebhook(post.webhook_id));
    expect([t.shown(), labels(t.posts()[1])]).toEqual([['Mara: First half.', 'Mara: Second half.'], ['Ale']]);
  });

  test('the channel: its chat is erased', async () => {
    const t = await interrupt((t) => t.channel.delete());
    expect([...t.store.data].join()).not.toContain(t.channel.id);
  });
});

test('a message that AutoMod refuses is reported without its text, and play goes on', async () => {
  const t = await setTable(bare);
  t.discord.fail({
    match: ({ body }) => body?.content?.includes('xylophone'),
    times: Infinity,
    status: 400,
    code: 200000,
  });
  t.reply('A xylophone.');
  await t.say('One');
  await t.say('Two');
  expect(t.shown()).toEqual([expect.stringContaining('Discord refused a message'), 'Mara: Okay.']);
  expect(JSON.stringify(t.logs)).not.toMatch(new RegExp(`xylophone|${t.channel.webhooks()[0].token}`));
});
