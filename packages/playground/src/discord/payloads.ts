import { ApplicationFlags, ChannelType, OverwriteType, SnowflakeUtil } from 'discord.js';
import type { Message } from './driver.ts';
import type { ChannelState, GuildState, MemberState, RoleState, World } from './world.ts';

export function timeOf(id: string): string {
  return new Date(SnowflakeUtil.timestampFrom(id)).toISOString();
}

export function applicationPayload({ bot, owner, options }: World): object {
  const flags = options.messageContent === false ? 0 : ApplicationFlags.GatewayMessageContentLimited;
  return { id: bot.id, name: bot.username, description: '', icon: null, bot_public: true, flags, bot, owner };
}

export function rolePayload({ id, name, permissions }: RoleState): object {
  const colors = { primary_color: 0, secondary_color: null, tertiary_color: null };
  return { id, name, permissions: String(permissions), color: 0, colors, position: 0, mentionable: true, flags: 0 };
}

export function memberPayload({ user, nick, roles }: MemberState): object {
  return {
    user,
    nick: nick ?? null,
    roles: [...roles],
    joined_at: timeOf(user.id),
    deaf: false,
    mute: false,
    flags: 0,
  };
}

export function channelPayload(world: World, channel: ChannelState): object {
  const { id, type, name, guild, parent, denied } = channel;
  const common = { id, type, flags: 0, last_message_id: channel.lastMessageId ?? null };
  if (!guild) return { ...common, recipients: [channel.recipient] };
  const inGuild = { ...common, name, guild_id: guild.id, parent_id: parent?.id ?? null };
  if (parent) {
    const archive = { archived: channel.archived ?? false, auto_archive_duration: 1440, archive_timestamp: timeOf(id) };
    return { ...inGuild, owner_id: world.owner.id, thread_metadata: { ...archive, locked: false } };
  }
  const overwrite = { id: world.bot.id, type: OverwriteType.Member, allow: '0', deny: String(denied) };
  return {
    ...inGuild,
    position: 0,
    nsfw: false,
    permission_overwrites: denied ? [overwrite] : [],
    ...(type === ChannelType.GuildForum && { available_tags: [] }),
  };
}

export function guildPayload(world: World, { id, name, roles }: GuildState): object {
  return {
    id,
    name,
    icon: null,
    owner_id: world.owner.id,
    preferred_locale: 'en-US',
    roles: [...roles.values()].map(rolePayload),
    features: [],
    emojis: [],
    stickers: [],
  };
}

/** Without the privileged presence intent, Discord lists no member but the bot. */
export function guildCreatePayload(world: World, guild: GuildState): object {
  const channels = [...guild.channels];
  const describe = (channel: ChannelState): object => channelPayload(world, channel);
  return {
    ...guildPayload(world, guild),
    unavailable: false,
    joined_at: timeOf(guild.id),
    member_count: guild.members.size,
    members: [...guild.members.values()].filter(({ user }) => user === world.bot).map(memberPayload),
    channels: channels.filter(({ parent }) => !parent).map(describe),
    threads: channels.filter(({ parent, archived }) => parent && !archived).map(describe),
  };
}

/** A message as the bot gets it. Blanking applies only where Discord hides content from bots without the intent. */
export function messagePayload(world: World, message: Message, blank = world.options.messageContent === false): object {
  const { pings: _pings, visibleTo: _visibleTo, guild_id: guildId, ...payload } = message;
  const isBot = ({ id }: { id: string }): boolean => id === world.bot.id;
  if (!blank || !guildId || isBot(message.author) || message.mentions.some(isBot)) return payload;
  return { ...payload, content: '', embeds: [], attachments: [], components: [] };
}
