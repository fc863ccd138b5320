import { PermissionFlagsBits, PermissionsBitField, type PermissionsString } from 'discord.js';
import { refuse } from './refusal.ts';
import type { ChannelState, GuildState, World } from './world.ts';

/** What the bot's invite link asks for, and what it may do in a DM. */
export const INVITED: PermissionsString[] = [
  'ViewChannel',
  'SendMessages',
  'SendMessagesInThreads',
  'EmbedLinks',
  'AttachFiles',
  'ReadMessageHistory',
  'AddReactions',
  'ManageWebhooks',
];

export function bitsOf(permissions: PermissionsString[]): bigint {
  return PermissionsBitField.resolve(permissions);
}

export function permissionsInGuild(guild: GuildState, userId: string): bigint {
  const member = guild.members.get(userId);
  if (!member) return 0n;
  const bits = [guild.id, ...member.roles].reduce((all, id) => all | (guild.roles.get(id)?.permissions ?? 0n), 0n);
  return bits & PermissionFlagsBits.Administrator ? PermissionsBitField.All : bits;
}

export function permissionsIn(world: World, channel: ChannelState, userId: string): bigint {
  if (!channel.guild) return [world.bot.id, channel.recipient?.id].includes(userId) ? bitsOf(INVITED) : 0n;
  const bits = permissionsInGuild(channel.guild, userId);
  const overwritten = userId === world.bot.id && bits !== PermissionsBitField.All;
  return overwritten ? bits & ~(channel.parent ?? channel).denied : bits;
}

export function may(
  world: World,
  channel: ChannelState,
  permission: PermissionsString,
  userId = world.bot.id,
): boolean {
  return (permissionsIn(world, channel, userId) & PermissionFlagsBits[permission]) !== 0n;
}

export function need(world: World, channel: ChannelState, permission: PermissionsString): void {
  if (!may(world, channel, permission)) refuse('missingPermissions', permission);
}

/** The channel, if it exists and the bot can see it. */
export function visibleChannel(world: World, id: string): ChannelState {
  const channel = world.channels.get(id) ?? refuse('unknownChannel');
  return may(world, channel, 'ViewChannel') ? channel : refuse('missingAccess');
}

export function guildsOfBot(world: World): GuildState[] {
  return [...world.guilds.values()].filter((guild) => guild.members.has(world.bot.id));
}
