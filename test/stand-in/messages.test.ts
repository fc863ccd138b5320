import { MessageFlags } from 'discord.js';
import { expect, test } from 'vitest';
import { button, many, openBareTable, row } from './table.ts';

const V2 = MessageFlags.IsComponentsV2;
const display = (content) => ({ type: 10, content });

test('a player and the bot talk', async () => {
  const { discord, guild, channel, room, next } = await openBareTable();
  const said = guild.addMember('pip', { nick: 'Sir Pip' }).say(channel, `Hello <@${discord.bot.id}>`);
  const heard = await next('messageCreate');
  expect([heard.member.displayName, heard.mentions.has(discord.bot.id)]).toEqual(['Sir Pip', true]);
  await room.sendTyping();
  expect(channel.isTyping()).toBe(true);
  const reply = await heard.reply('Welcome');
  await reply.edit('Welcome in ');
  expect(channel.isTyping()).toBe(false);
  expect(channel.messages()).toMatchObject([said, { content: 'Welcome in', referenced_message: { id: said.id } }]);
  await reply.delete();
  expect(discord.message(reply)).toBeUndefined();
  expect(discord.refusals).toEqual([]);
});

test.each([
  ['2,001 characters', { content: 'a'.repeat(2001) }],
  ['1,001 emoji, counted as UTF-16 units', { content: '😀'.repeat(1001) }],
  ['half a surrogate pair', { content: 'a\ud83d' }],
  ['embeds of over 6,000 together', { embeds: many(2, () => ({ description: 'a'.repeat(3001) })) }],
  ['11 embeds', { embeds: many(11, () => ({ title: 'a' })) }],
  ['an empty embed', { embeds: [{ color: 1 }] }],
  ['a blank field', { embeds: [{ fields: [{ name: 'a', value: ' ' }] }] }],
  ['six rows', { components: many(6, (n) => row(button(`${n}`))) }],
  ['six buttons in a row', { components: [row(...many(6, (n) => button(`${n}`)))] }],
  ['a custom id twice', { components: [row(button('a')), row(button('a'))] }],
  ['a custom id of 101', { components: [row(button('a'.repeat(101)))] }],
  ['a link with a custom id', { components: [row(button('a', { style: 5, url: 'https://example.com' }))] }],
  ['a word as an emoji', { components: [row(button('a', { emoji: { name: 'dice' } }))] }],
  ['V2 with content', { flags: V2, content: 'a', components: [display('b')] }],
  ['V2 without its flag', { components: [display('b')] }],
  ['V2 text of over 4,000', { flags: V2, components: many(2, () => display('a'.repeat(2001))) }],
  ['41 V2 components', { flags: V2, components: many(41, () => display('a')) }],
  ['parse beside a list of users', { content: 'a', allowed_mentions: { parse: ['users'], users: ['1'] } }],
  ['a nonce of 26', { content: 'a', nonce: 'n'.repeat(26) }],
  ['a reply to nothing', { content: 'a', message_reference: { message_id: '1' } }],
])('refuses %s', async (_name, body) => {
  const { client, channel } = await openBareTable();
  await expect(client.rest.post(`/channels/${channel.id}/messages`, { body })).rejects.toMatchObject({ code: 50035 });
  expect(channel.messages()).toEqual([]);
});

test('takes a message that is at every limit, and refuses an empty one', async () => {
  const { room } = await openBareTable();
  const message = await room.send({
    content: '😀'.repeat(1000),
    embeds: many(2, () => ({ description: 'a'.repeat(3000) })),
    components: many(5, (r) => row(...many(5, (n) => button(`${r}${n}`.repeat(50), { emoji: { name: '⚔' } })))),
  });
  await expect(room.send(' \n')).rejects.toMatchObject({ code: 50006 });
  await expect(message.edit({ content: '', embeds: [], components: [] })).rejects.toMatchObject({ code: 50006 });
});

test('an edit forgets allowed_mentions, and a webhook pings only users by default', async () => {
  const { discord, guild, room, player } = await openBareTable();
  const role = guild.addRole('Bards');
  const content = `<@${player.id}> <@&${role.id}> @here`;
  const message = await room.send({ content, allowedMentions: { parse: [] } });
  await message.edit({ components: [row(button('a'))] });
  expect(discord.message(message).pings).toEqual([]);
  await message.edit(content);
  expect(discord.message(message).pings).toEqual([player.id, role.id, 'everyone']);
  const webhook = await room.createWebhook({ name: 'Cast' });
  expect(discord.message(await webhook.send(content)).pings).toEqual([player.id]);
});

test('a reply pings its target unless allowed_mentions is given', async () => {
  const { discord, channel, room, player } = await openBareTable();
  const reply = { messageReference: player.say(channel, 'Hello').id };
  expect(discord.message(await room.send({ content: 'a', reply })).pings).toEqual([player.id]);
  expect(discord.message(await room.send({ content: 'a', reply, allowedMentions: {} })).pings).toEqual([]);
});

test('history is paged newest first', async () => {
  const { channel, room, player } = await openBareTable();
  const said = many(6, (n) => player.say(channel, `${n}`));
  const page = async (query) => (await room.messages.fetch({ limit: 2, ...query })).map((it) => it.content);
  expect(await page({})).toEqual(['5', '4']);
  expect(await page({ before: said[3].id })).toEqual(['2', '1']);
  expect(await page({ after: said[0].id })).toEqual(['2', '1']);
  expect((await room.fetch()).lastMessageId).toBe(said[5].id);
});

test('files are kept and served, survive an edit, and have a size limit', async () => {
  const { discord, room } = await openBareTable();
  const message = await room.send({ files: [{ name: 'a bell.txt', attachment: Buffer.from('ding') }] });
  await message.edit('Listen');
  const [{ url }] = discord.message(message).attachments;
  expect(Buffer.from(discord.file(url).data).toString()).toBe('ding');
  expect(await (await fetch(url)).text()).toBe('ding');
  const huge = { name: 'a.bin', attachment: Buffer.alloc(10 * 1024 * 1024 + 1) };
  await expect(room.send({ files: [huge] })).rejects.toMatchObject({ code: 40005 });
});

test('reactions are real emoji, twenty at most', async () => {
  const { discord, room } = await openBareTable();
  const message = await room.send('a');
  await (await message.react('⏳')).users.remove();
  await message.react('🎲');
  expect(discord.message(message).reactions.map(({ emoji }) => emoji.name)).toEqual(['🎲']);
  await expect(message.react('dice')).rejects.toMatchObject({ code: 10014 });
  for (let n = 0; n < 19; n++) await message.react(String.fromCodePoint(0x1f600 + n));
  await expect(message.react('🍺')).rejects.toMatchObject({ code: 30010 });
});

test.each([
  ['ViewChannel', 50001, (room) => room.send('a')],
  ['SendMessages', 50013, (room) => room.send('a')],
  ['EmbedLinks', 50013, (room) => room.send({ embeds: [{ title: 'a' }] })],
  ['AttachFiles', 50013, (room) => room.send({ files: [Buffer.from('a')] })],
  ['AddReactions', 50013, (_room, message) => message.react('🎲')],
  ['ReadMessageHistory', 50013, (_room, message) => message.react('🎲')],
  ['ReadMessageHistory', 160002, (_room, message) => message.reply('a')],
  ['ManageWebhooks', 50013, (room) => room.fetchWebhooks()],
])('without %s the answer is %i', async (permission, code, attempt) => {
  const { channel, room, client, next } = await openBareTable();
  const message = await room.send('a');
  channel.denyBot([permission], { silently: true });
  await expect(attempt(room, message)).rejects.toMatchObject({ code });
  expect(room.permissionsFor(client.user).has(permission)).toBe(true);
  channel.denyBot([permission]);
  await next('channelUpdate');
  expect(room.permissionsFor(client.user).has(permission)).toBe(false);
  channel.denyBot([]);
  await attempt(room, message);
});

test('threads have a permission of their own, and sending unarchives them', async () => {
  const { channel, client } = await openBareTable();
  const thread = channel.addThread('cellar');
  const cellar = await client.channels.fetch(thread.id);
  channel.denyBot(['SendMessages']);
  const message = await cellar.send('a');
  thread.setArchived(true);
  await expect(message.edit('b')).rejects.toMatchObject({ code: 50083 });
  await cellar.send('c');
  await message.edit('b');
  channel.denyBot(['SendMessagesInThreads']);
  await expect(cellar.send('d')).rejects.toMatchObject({ code: 50013 });
});

test("other people's messages cannot be edited, and take Manage Messages to delete", async () => {
  const { discord, guild, channel, room, player } = await openBareTable();
  const ids = many(3, () => player.say(channel, 'a').id);
  await expect(room.messages.edit(ids[0], 'b')).rejects.toMatchObject({ code: 50005 });
  await expect(room.messages.delete(ids[0])).rejects.toMatchObject({ code: 50013 });
  await expect(room.bulkDelete(ids)).rejects.toMatchObject({ code: 50013 });
  guild.giveRole(discord.bot, guild.addRole('Moderators', ['ManageMessages']));
  await room.bulkDelete(ids);
  expect(channel.messages()).toEqual([]);
  await expect(room.messages.delete(ids[0])).rejects.toMatchObject({ code: 10008 });
  channel.delete();
  await expect(room.send('a')).rejects.toMatchObject({ code: 10003 });
});

test('DMs work both ways, with users who share a guild', async () => {
  const { discord, client, player, next } = await openBareTable();
  player.say(player.dm(), 'Psst');
  await (await next('messageCreate')).channel.send('Yes?');
  await client.users.send(player.id, 'Well?');
  expect(
    player
      .dm()
      .messages()
      .map((it) => it.content),
  ).toEqual(['Psst', 'Yes?', 'Well?']);
  await expect(client.users.send(discord.addUser('Stranger').id, 'a')).rejects.toMatchObject({ code: 50278 });
});
