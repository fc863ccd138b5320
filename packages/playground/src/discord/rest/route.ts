import type { RateLimits } from '../discord.ts';
import type { Message } from '../driver.ts';
import type { Allowed } from '../mentions.ts';
import { editMessage, type Upload } from '../messages.ts';
import { parse } from '../refusal.ts';
import { contentsOf, messageBody } from '../rules/message.ts';
import type { ChannelState, World } from '../world.ts';

export interface Call {
  world: World;
  /** A part of the path, by its name in the pattern; empty if there is none. */
  param(name: string): string;
  query: Record<string, string>;
  body: unknown;
  uploads: Upload[];
}

export interface Route {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** A pattern with `:token` is authorised by that token instead of the bot's. */
  pattern: string;
  bucket?: keyof RateLimits;
  /** Returns the body of the answer, or nothing for a 204. */
  handle(call: Call): unknown;
}

/** Discord forgets a message's `allowed_mentions`: an edit of its text falls back on `defaults`. */
export function applyEdit(
  { world, body, uploads }: Call,
  channel: ChannelState,
  message: Message,
  defaults: Allowed,
): Message {
  const edit = parse(messageBody, body);
  const rewritten = edit.content !== undefined || (edit.components !== undefined && !message.content);
  const edited = { ...message, ...contentsOf(world, edit, uploads, message) };
  return editMessage(world, channel, edited, rewritten ? (edit.allowed_mentions ?? defaults) : undefined);
}
