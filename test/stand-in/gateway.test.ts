import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { GatewayIntentBits } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { createClient, logIn, openDiscord } from '../support/discord.ts';
import { many, openBareTable } from './table.ts';

const intents = [GatewayIntentBits.Guilds, GatewayIntentBits.GuildMessages];

function overhear(client) {
  const heard = [];
  client.on('messageCreate', ({ content }) => heard.push(content));
  return heard;
}

test('a wrong token and a disallowed intent are refused', async () => {
  const discord = await openDiscord({ messageContent: false });
  await expect(createClient(discord).login('wrong')).rejects.toMatchObject({ code: 'TokenInvalid' });
  await expect(createClient(discord).login(discord.token)).rejects.toThrow(/disallowed intents/i);
  const client = await logIn(discord, createClient(discord, { intents }));
  expect((await client.application.fetch()).flags.has('GatewayMessageContentLimited')).toBe(false);
});

test('a bot hears only what its intents and permissions allow', async () => {
  const { discord, guild, client, channel, player } = await openBareTable({}, { intents });
  const heard = overhear(client);
  const hidden = guild.addChannel('office');
  hidden.denyBot(['ViewChannel']);
  player.say(hidden, 'Unseen');
  player.say(player.dm(), 'Unheard');
  player.say(channel, 'Blanked');
  player.say(channel, `<@${discord.bot.id}>`);
  await discord.until(() => heard.length === 2);
  expect(heard).toEqual(['', `<@${discord.bot.id}>`]);
});

test('a resumed connection gets what it missed, in order', async () => {
  const { discord, client, channel, player, next } = await openBareTable();
  const heard = overhear(client);
  discord.dropGateway();
  expect(discord.connections()).toBe(0);
  player.say(channel, 'One');
  player.say(channel, 'Two');
  await next('shardResume');
  await discord.until(() => heard.length === 2);
  expect(heard).toEqual(['One', 'Two']);
});

test('a connection that cannot resume misses it', async () => {
  const { discord, client, channel, player, next } = await openBareTable();
  const heard = overhear(client);
  discord.dropGateway({ resumable: false });
  player.say(channel, 'Lost');
  await next('shardReady');
  player.say(channel, 'Heard');
  await discord.until(() => heard.length > 0);
  expect(heard).toEqual(['Heard']);
});

test('the world outlives the bot, and a message can arrive twice', async () => {
  const { discord, client, channel, player } = await openBareTable();
  await client.destroy();
  const missed = player.say(channel, 'Anyone?');
  const [open, archived] = [channel.addThread('a'), channel.addThread('b', { archived: true })];
  const again = await logIn(discord);
  expect(again.channels.cache.get(channel.id).lastMessageId).toBe(missed.id);
  expect([open, archived].map(({ id }) => again.channels.cache.has(id))).toEqual([true, false]);
  discord.redeliver(missed);
  expect((await once(again, 'messageCreate'))[0].id).toBe(missed.id);
  player.say(archived, 'Hello again');
  expect((await once(again, 'messageCreate'))[0].channel.archived).toBe(false);
});

test('a bot in another process can connect', async () => {
  const discord = await openDiscord();
  const guild = discord.addGuild('Inn');
  const channel = guild.addChannel('tavern');
  const program = `
    const [api, token] = process.argv.slice(1);
    const client = new (require('discord.js').Client)({ intents: ['Guilds'], rest: { api } });
    client.on('clientReady', () => client.channels.cache.first().send('Here'));
    client.login(token);`;
  const bot = spawn(process.execPath, ['-e', program, discord.api, discord.token]);
  onTestFinished(() => bot.kill('SIGKILL'));
  expect((await discord.until(() => channel.messages()[0])).content).toBe('Here');
  bot.kill('SIGKILL');
  await discord.until(() => discord.connections() === 0);
});

test('each guild goes to one shard', async () => {
  const discord = await openDiscord({ shards: 2 });
  const guilds = [];
  const shardOf = ({ id }) => Number((BigInt(id) >> 22n) % 2n);
  while (new Set(guilds.map(shardOf)).size < 2) guilds.push(discord.addGuild('Inn'));
  for (const shard of [0, 1]) {
    const client = await logIn(discord, createClient(discord, { shards: [shard], shardCount: 2 }));
    expect([...client.guilds.cache.keys()]).toEqual(guilds.filter((it) => shardOf(it) === shard).map(({ id }) => id));
  }
});

test("what people do reaches the bot as discord.js's events", async () => {
  const { discord, guild, channel, player, next } = await openBareTable();
  const said = player.say(channel, '@here', { files: [{ name: 'map.txt', data: 'X' }] });
  const heard = await next('messageCreate');
  expect([heard.mentions.everyone, heard.attachments.first().name]).toEqual([true, 'map.txt']);
  player.edit(said, 'Here');
  await discord.until(() => heard.content === 'Here');
  player.delete(said);
  expect((await next('messageDelete')).id).toBe(said.id);
  const proxied = channel.sayAsWebhook('Alter', 'Hello');
  expect((await next('messageCreate')).applicationId).toBe(proxied.application_id);
  const beep = guild.addMember('Dyno', { bot: true }).say(channel, 'Beep', { replyTo: proxied });
  expect(await next('messageCreate')).toMatchObject({ author: { bot: true }, reference: { messageId: proxied.id } });
  channel.deleteMessages(proxied, beep);
  expect((await next('messageDeleteBulk')).size).toBe(2);
  const bards = guild.addRole('Bards');
  guild.giveRole(player, bards);
  player.say(channel, 'La');
  expect((await next('messageCreate')).member.roles.cache.get(bards.id).name).toBe('Bards');
  channel.delete();
  expect((await next('channelDelete')).id).toBe(channel.id);
  guild.removeBot();
  expect((await next('guildDelete')).id).toBe(guild.id);
  discord.addGuild('Keep');
  expect((await next('guildCreate')).name).toBe('Keep');
});

test('the bot can look up its guilds, and assigns roles only with Manage Roles', async () => {
  const { discord, client, guild, player } = await openBareTable();
  expect((await client.guilds.fetch()).first().permissions.has(275414895680n)).toBe(true);
  expect((await client.application.fetch()).owner.id).toBe(discord.owner.id);
  const member = await client.guilds.cache.get(guild.id).members.fetch(player.id);
  const role = guild.addRole('Keepers', ['ManageRoles']);
  await expect(member.roles.add(role.id)).rejects.toMatchObject({ code: 50013 });
  guild.giveRole(discord.bot, role);
  await member.roles.add(role.id);
  expect((await member.fetch()).permissions.has('ManageRoles')).toBe(true);
  guild.takeRole(player, role);
  expect((await member.fetch()).permissions.has('ManageRoles')).toBe(false);
});

test('five thousand channels log in and are heard', async () => {
  const discord = await openDiscord();
  const guild = discord.addGuild('City');
  const player = guild.addMember('Pip');
  const channels = many(5000, (n) => guild.addChannel(`room-${n}`));
  const heard = overhear(await logIn(discord));
  for (const channel of channels) player.say(channel, channel.name);
  await discord.until(() => heard.length === 5000);
  expect(heard).toEqual(channels.map(({ name }) => name));
});
