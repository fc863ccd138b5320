import { type APIGuildMember, type APIMessage, type APIUser, MessageType } from 'discord.js';
import type { Bot } from '../bot.ts';
import type { Scene } from '../scene.ts';

type Membership = { member?: Pick<APIGuildMember, 'nick'> };

/** A message from the gateway, or without `guild_id` and `member` from the history. */
export type Incoming = Omit<APIMessage, 'mentions'> &
  Membership & { guild_id?: string; mentions: (APIUser & Membership)[] };

const OUT_OF_CHARACTER = /^\s*(?:\/\/|ooc:)/i;
const ASIDE = /\(\((?:(?!\(\().)*?\)\)+/gs;
const MARKUP = /<(@!?|@&|#|a?:\w+:)(\d{17,20})>/g;

export function isSpeech({ type }: Incoming): boolean {
  return type === MessageType.Default || type === MessageType.Reply;
}

/** From the bot or one of its application's webhooks, so the host's messages too. */
export function isOwn({ client }: Bot, message: Pick<APIMessage, 'author' | 'application_id'>): boolean {
  return message.author.id === client.user?.id || message.application_id === client.application?.id;
}

export function isPlayers(message: Incoming): boolean {
  return isSpeech(message) && !message.webhook_id && !message.author.bot;
}

/** 0 if it never was. */
export function editedAt({ edited_timestamp }: Incoming): number {
  return edited_timestamp ? Date.parse(edited_timestamp) : 0;
}

export function nameOf(user: APIUser, { member }: Membership): string {
  return member?.nick ?? user.global_name ?? user.username;
}

function isIgnored({ options, work }: Bot, message: Incoming): boolean {
  try {
    return OUT_OF_CHARACTER.test(message.content) || Boolean(options.ignore?.(message));
  } catch (error) {
    work.report('ask `ignore` about a message', error, message.channel_id);
    return true;
  }
}

/** What a message says in character, with mentions as names. Empty if it says nothing. */
export function textOf({ bot, place: { channel } }: Scene, message: Incoming): string {
  if (isIgnored(bot, message)) return '';
  const guild = channel && !channel.isDMBased() ? channel.guild : undefined;
  const spell = (_markup: string, kind: string, id: string): string => {
    if (kind === '#') return `#${guild?.channels.cache.get(id)?.name ?? 'channel'}`;
    if (kind === '@&') return `@${guild?.roles.cache.get(id)?.name ?? 'role'}`;
    if (kind.endsWith(':')) return kind.replace(/^a/, '');
    const user = message.mentions.find((mentioned) => mentioned.id === id);
    return `@${user ? nameOf(user, user) : 'someone'}`;
  };
  return message.content.replace(ASIDE, '').replace(MARKUP, spell).trim();
}
