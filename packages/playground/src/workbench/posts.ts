import { type APIEmbed, ButtonStyle, ComponentType, MessageFlags } from 'discord.js';
import type { Message } from '../discord/driver.ts';
import type { Table } from './table.ts';

export type PostButton = { id: string; label: string; emoji?: string; style: string; disabled: boolean };

/** A message, cut down to what Discord's client would draw. */
export type Post = {
  id: string;
  author: string;
  /** The key of an uploaded picture. One that lives on the web is never fetched. */
  avatar?: string;
  bot: boolean;
  time: string;
  content: string;
  /** Only the current player sees it. */
  private: boolean;
  thinking: boolean;
  replyTo?: string;
  embeds: APIEmbed[];
  rows: PostButton[][];
  reactions: string[];
  files: { name: string; key: string }[];
};

function rowsOf({ components = [] }: Message): PostButton[][] {
  return components
    .filter((row) => row.type === ComponentType.ActionRow)
    .map((row) =>
      row.components.flatMap((button) => {
        if (button.type !== ComponentType.Button || !('custom_id' in button)) return [];
        const { custom_id: id, label = '', emoji, style, disabled = false } = button;
        return { id, label, emoji: emoji?.name, style: ButtonStyle[style].toLowerCase(), disabled };
      }),
    );
}

/** The channel as the current player sees it, oldest first. */
export function postsOf({ channel, discord, me }: Table): Post[] {
  return channel.messages(me().person).map((message) => {
    const { id, author, content, embeds, flags = 0, reactions = [], attachments } = message;
    return {
      id,
      author: author.global_name ?? author.username,
      avatar: author.avatar && discord.file(author.avatar) ? author.avatar : undefined,
      bot: Boolean(author.bot),
      time: message.timestamp,
      content,
      private: message.visibleTo !== undefined,
      thinking: (flags & MessageFlags.Loading) !== 0,
      replyTo: message.message_reference?.message_id,
      embeds,
      rows: rowsOf(message),
      reactions: reactions.map(({ emoji }) => emoji.name ?? ''),
      files: attachments.map(({ filename, url }) => ({ name: filename, key: url })),
    };
  });
}

/** By id, for drawing mentions. */
export function namesAt({ seats, discord }: Table): Record<string, string> {
  return Object.fromEntries([
    [discord.bot.id, discord.bot.username],
    ...seats.map(({ person }) => [person.id, person.name]),
  ]);
}
