import { createHash, randomUUID } from 'node:crypto';
import { type APIWebhook, ChannelType, GatewayIntentBits, WebhookType } from 'discord.js';
import { channelPayload, memberPayload } from './payloads.ts';
import { announce, type ChannelState, createChannel, type GuildState, type MemberState, type World } from './world.ts';

/** Tells the views, and the bot if it is in the guild. */
export function guildChanged(
  world: World,
  guild: GuildState | undefined,
  name: string,
  data: object,
  intent = GatewayIntentBits.Guilds,
): void {
  if (guild?.members.has(world.bot.id)) world.dispatch({ name, guild, intent, data });
  announce(world, { type: 'world' });
}

export function channelChanged(world: World, channel: ChannelState, action: 'CREATE' | 'UPDATE' | 'DELETE'): void {
  guildChanged(
    world,
    channel.guild,
    `${channel.parent ? 'THREAD' : 'CHANNEL'}_${action}`,
    channelPayload(world, channel),
  );
}

export function createThread(world: World, parent: ChannelState, name: string, archived = false): ChannelState {
  const thread = createChannel(world, { name, type: ChannelType.PublicThread, guild: parent.guild, parent, archived });
  channelChanged(world, thread, 'CREATE');
  return thread;
}

export function setArchived(world: World, thread: ChannelState, archived: boolean): void {
  thread.archived = archived;
  channelChanged(world, thread, 'UPDATE');
}

/** A channel's threads and webhooks go with it, without events of their own. */
export function deleteChannel(world: World, channel: ChannelState): void {
  const threads = [...(channel.guild?.channels ?? [])].filter(({ parent }) => parent === channel);
  for (const gone of [channel, ...threads]) {
    world.channels.delete(gone.id);
    gone.guild?.channels.delete(gone);
    for (const id of gone.messages.keys()) world.homes.delete(id);
    for (const { id } of gone.webhooks) world.webhooks.delete(id);
    gone.messages.clear();
    gone.webhooks.clear();
  }
  channelChanged(world, channel, 'DELETE');
}

export function createWebhook(
  world: World,
  channel: ChannelState,
  fields: Pick<APIWebhook, 'name' | 'avatar' | 'application_id' | 'user'>,
): APIWebhook {
  const webhook: APIWebhook = {
    id: world.nextId(),
    type: WebhookType.Incoming,
    channel_id: channel.id,
    guild_id: channel.guild?.id,
    // Another application's token is never shown.
    token: [world.bot.id, null].includes(fields.application_id) ? randomUUID() : undefined,
    ...fields,
  };
  world.webhooks.set(webhook.id, webhook);
  channel.webhooks.add(webhook);
  webhooksChanged(world, channel);
  return webhook;
}

export function deleteWebhook(world: World, channel: ChannelState, webhook: APIWebhook): void {
  world.webhooks.delete(webhook.id);
  channel.webhooks.delete(webhook);
  webhooksChanged(world, channel);
}

export function webhooksChanged(world: World, { id, guild }: ChannelState): void {
  guildChanged(
    world,
    guild,
    'WEBHOOKS_UPDATE',
    { channel_id: id, guild_id: guild?.id },
    GatewayIntentBits.GuildWebhooks,
  );
}

/** Keeps a data URI's bytes, or an http URL as it is, under the hash that stands for it. */
export function keepAvatar(world: World, source: string): string {
  const hash = createHash('md5').update(source).digest('hex');
  const [, contentType, base64] = /^data:(.+?);base64,(.*)$/s.exec(source) ?? [];
  if (contentType && base64) world.files.set(hash, { contentType, data: Buffer.from(base64, 'base64') });
  else world.avatarUrls.set(hash, source);
  return hash;
}

/** Without the privileged members intent, a bot hears only of its own roles. */
export function setRole(world: World, guild: GuildState, member: MemberState, roleId: string, held: boolean): void {
  if (held) member.roles.add(roleId);
  else member.roles.delete(roleId);
  const intent = member.user === world.bot ? GatewayIntentBits.Guilds : GatewayIntentBits.GuildMembers;
  guildChanged(world, guild, 'GUILD_MEMBER_UPDATE', { ...memberPayload(member), guild_id: guild.id }, intent);
}
