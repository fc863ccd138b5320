import { expect, test } from 'vitest';
import { button, openBareTable, row } from './table.ts';

test('a webhook speaks under any name and face, and comes back as its own author', async () => {
  const { discord, channel, room, next } = await openBareTable();
  const webhook = await room.createWebhook({ name: 'Cast', avatar: 'data:image/png;base64,AQID' });
  expect(webhook.applicationId).toBe(discord.bot.id);
  const echo = next('messageCreate');
  const message = await webhook.send({ content: 'Ale?', username: 'Mara', avatarURL: 'https://example.com/m.png' });
  expect((await echo).author.id).toBe(webhook.id);
  await webhook.editMessage(message, { content: 'Mead?' });
  await webhook.send('Rain falls.');
  const [mara, plain] = channel.messages();
  expect([mara.author.username, mara.content, plain.author.username]).toEqual(['Mara', 'Mead?', 'Cast']);
  expect(discord.avatarUrl(mara.author.avatar)).toBe('https://example.com/m.png');
  expect([...discord.file(plain.author.avatar).data]).toEqual([1, 2, 3]);
  await expect(message.edit('Wine?')).rejects.toMatchObject({ code: 50005 });
  await webhook.deleteMessage(message);
  await expect(webhook.fetchMessage(message.id)).rejects.toMatchObject({ code: 10008 });
});

test('names and avatars follow the rules', async () => {
  const { room } = await openBareTable();
  await expect(room.createWebhook({ name: 'Lord Discordia' })).rejects.toMatchObject({ code: 50035 });
  const webhook = await room.createWebhook({ name: 'Cast' });
  for (const face of [
    { username: 'CLYDE' },
    { username: 'a'.repeat(81) },
    { avatarURL: 'data:image/png;base64,AQID' },
  ]) {
    await expect(webhook.send({ content: 'a', ...face })).rejects.toMatchObject({ code: 50035 });
  }
  expect((await webhook.edit({ name: 'Players' })).name).toBe('Players');
});

test('a channel holds fifteen, and a deleted one is unknown', async () => {
  const { channel, room } = await openBareTable();
  const first = await room.createWebhook({ name: 'Cast' });
  for (let n = 1; n < 15; n++) channel.sayAsWebhook('Proxy', 'a', { applicationId: `${n}` });
  await expect(room.createWebhook({ name: 'More' })).rejects.toMatchObject({ code: 30007 });
  expect((await room.fetchWebhooks()).filter(({ token }) => token).map(({ id }) => id)).toEqual([first.id]);
  channel.deleteWebhook(first);
  await expect(first.send('a')).rejects.toMatchObject({ code: 10015 });
  await (await room.createWebhook({ name: 'More' })).delete();
  expect(channel.webhooks()).toHaveLength(14);
});

test('a webhook that a user made cannot carry buttons', async () => {
  const { channel, room } = await openBareTable();
  channel.sayAsWebhook('Feed', 'a', { applicationId: null });
  const webhook = (await room.fetchWebhooks()).first();
  await expect(webhook.send({ components: [row(button('a'))] })).rejects.toMatchObject({ code: 50035 });
});

test("a thread uses its parent's webhook, with the thread's id on every request", async () => {
  const { client, channel, room } = await openBareTable();
  const thread = channel.addThread('cellar', { archived: true });
  const threadId = thread.id;
  await expect(client.rest.get(`/channels/${threadId}/webhooks`)).rejects.toMatchObject({ code: 50024 });
  const webhook = await room.createWebhook({ name: 'Cast' });
  const message = await webhook.send({ content: 'a', threadId });
  await expect(webhook.editMessage(message, { content: 'b' })).rejects.toMatchObject({ code: 10008 });
  await webhook.editMessage(message, { content: 'b', threadId });
  thread.setArchived(true);
  await expect(webhook.editMessage(message, { content: 'c', threadId })).rejects.toMatchObject({ code: 50083 });
  expect(thread.messages()).toMatchObject([{ content: 'b' }]);
  thread.delete();
  await expect(webhook.send({ content: 'a', threadId })).rejects.toMatchObject({ code: 10003 });
});

test('a forum needs exactly one of a thread id and a thread name', async () => {
  const { client, guild } = await openBareTable();
  const forum = guild.addChannel('quests', { forum: true });
  const post = forum.addThread('Rats');
  const webhook = await (await client.channels.fetch(forum.id)).createWebhook({ name: 'Cast' });
  await expect(webhook.send('a')).rejects.toMatchObject({ code: 220001 });
  await expect(webhook.send({ content: 'a', threadId: post.id, threadName: 'b' })).rejects.toMatchObject({
    code: 220002,
  });
  await webhook.send({ content: 'a', threadId: post.id });
  expect((await webhook.send({ content: 'a', threadName: 'Bats' })).channelId).not.toBe(post.id);
  expect(post.messages()).toHaveLength(1);
});
