import type { APIMessage } from 'discord.js';
import { type Chat, findWord, fold } from '#core';
import { type Bot, isNewer } from '../bot.ts';
import { roleOf } from '../outbound/voice.ts';
import { unless } from '../persist.ts';
import type { Table } from '../table.ts';
import { follow } from './follow.ts';
import { type Incoming, isSpeech, nameOf, textOf } from './reading.ts';

/** From the bot or one of its application's webhooks, so the host's messages too. */
export function isOwn({ client }: Bot, message: Pick<APIMessage, 'author' | 'application_id'>): boolean {
  return message.author.id === client.user?.id || message.application_id === client.application?.id;
}

export function isPlayers(message: Incoming): boolean {
  return isSpeech(message) && !message.webhook_id && !message.author.bot;
}

export function markHeard({ memo }: Table, id: string): void {
  if (isNewer(id, memo.heard ?? '0')) memo.heard = id;
}

/** `@everyone`, `@here` and the roles that the bot shares with others do not address it. */
async function isAddressed({ bot, place }: Table, chat: Chat, message: Incoming, text: string): Promise<boolean> {
  const { channel } = place;
  const ownRole = channel && !channel.isDMBased() && channel.guild.members.me?.roles.botRole;
  const { content, referenced_message: target } = message;
  if (new RegExp(`<@!?${bot.client.user?.id}>`).test(content) || (ownRole && content.includes(`${ownRole}`)))
    return true;
  if (target && isOwn(bot, target) && (target.webhook_id || roleOf(chat.scenario, target))) return true;
  const folded = fold(text);
  const named = chat.scenario.roles.filter(({ aliases }) => aliases.some((alias) => findWord(folded, alias) >= 0));
  const onStage = named.length > 0 ? (await chat.snapshot()).onStage : [];
  return named.some(({ key }) => onStage.includes(key));
}

export async function wantsReply(table: Table, chat: Chat, message: Incoming): Promise<boolean> {
  const text = textOf(message, table.place.channel);
  return text !== '' && (table.memo.listen === 'all' || isAddressed(table, chat, message, text));
}

/** The history leaves nicknames out. */
async function speakerOf({ place: { channel } }: Table, message: Incoming): Promise<string> {
  if (message.member || !channel || channel.isDMBased()) return nameOf(message.author, message);
  const member = await channel.guild.members.fetch(message.author.id).catch(unless());
  return nameOf(message.author, { member: { nick: member?.nickname } });
}

/** Hands a player's message to the chat. `turn` is over when its turn is. */
export async function deliver(
  table: Table,
  chat: Chat,
  message: Incoming,
  how: { reply: boolean; late?: boolean },
): Promise<{ turn?: Promise<void> }> {
  const { bot, place } = table;
  const { id, author, referenced_message: target } = message;
  const text = textOf(message, place.channel);
  // With no way to post, a reply would be paid for and never seen.
  if (!text || !(place.may(place.sending) || place.may('ManageWebhooks'))) return {};
  const player = { id: author.id, name: await speakerOf(table, message) };
  const replyTo = target && isOwn(bot, target) ? roleOf(chat.scenario, target)?.key : undefined;
  return { turn: follow(table, chat.send({ id, player, text, replyTo, ...how }), message) };
}

export async function hearMessage(table: Table, message: Incoming): Promise<void> {
  try {
    if (isOwn(table.bot, message) || !isSpeech(message)) return;
    if (message.webhook_id) return await table.proxies.hearCopy(message);
    const chat = isPlayers(message) && (await table.chat());
    if (!chat) return;
    table.proxies.hearOriginal(message);
    await deliver(table, chat, message, { reply: await wantsReply(table, chat, message) });
  } finally {
    markHeard(table, message.id);
  }
}

/** A webhook's edit may be of a proxy's repost, which the chat knows by that id. */
export async function hearEdit(table: Table, message: Incoming): Promise<void> {
  const chat = (message.webhook_id || isPlayers(message)) && !isOwn(table.bot, message) && (await table.chat());
  if (!chat) return;
  const text = textOf(message, table.place.channel);
  follow(table, text ? chat.edit(message.id, { text }) : chat.erase(message.id), message);
}

/** When a moderator deletes a finished post of ours, its entry goes too. One that is still streaming comes back. */
export async function hearDeletions(table: Table, messageIds: string[]): Promise<void> {
  const ids: string[] = [];
  let movesButtons = false;
  for (const id of messageIds) {
    const post = table.posts.hearDeletion(id);
    if (post === 'mine') continue;
    if (!post && !(await table.proxies.hold(id))) ids.push(id);
    if (post?.seq && !table.screen.stage.speech.isStreaming(post.key)) ids.push(post.key);
    movesButtons ||= Boolean(post?.controls);
  }
  const chat = (ids.length > 0 || movesButtons) && (await table.chat());
  if (!chat) return;
  if (ids.length > 0) follow(table, chat.erase(...ids));
  if (movesButtons) table.screen.settle(chat);
}
