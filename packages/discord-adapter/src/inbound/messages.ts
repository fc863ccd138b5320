import type { APIMessage } from 'discord.js';
import { type Chat, findWord, fold } from '#core';
import { type Bot, isNewer } from '../bot.ts';
import { roleOf } from '../outbound/voice.ts';
import { ignoring } from '../requests.ts';
import type { Scene } from '../scene.ts';
import { editedAt, type Incoming, isSpeech, nameOf, textOf } from './reading.ts';
import { tellIfRefused } from './refusals.ts';

/** From the bot or one of its application's webhooks, so the host's messages too. */
export function isOwn({ client }: Bot, message: Pick<APIMessage, 'author' | 'application_id'>): boolean {
  return message.author.id === client.user?.id || message.application_id === client.application?.id;
}

export function isPlayers(message: Incoming): boolean {
  return isSpeech(message) && !message.webhook_id && !message.author.bot;
}

export function markHeard({ memo }: Scene, id: string): void {
  if (isNewer(id, memo.heard ?? '0')) memo.heard = id;
}

/** `@everyone`, `@here` and the roles that the bot shares with others do not address it. */
async function isAddressed({ bot, place }: Scene, chat: Chat, message: Incoming, text: string): Promise<boolean> {
  const { channel } = place;
  const ownRole = channel && !channel.isDMBased() && channel.guild.roles.botRoleFor(bot.client.user?.id ?? '');
  const { content, referenced_message: target } = message;
  if (new RegExp(`<@!?${bot.client.user?.id}>`).test(content) || (ownRole && content.includes(`${ownRole}`)))
    return true;
  if (target && isOwn(bot, target) && (target.webhook_id || roleOf(chat.scenario, target))) return true;
  const folded = fold(text);
  const named = chat.scenario.roles.filter(({ aliases }) => aliases.some((alias) => findWord(folded, alias) >= 0));
  const onStage = named.length > 0 ? (await chat.snapshot()).onStage : [];
  return named.some(({ key }) => onStage.includes(key));
}

export async function wantsReply(scene: Scene, chat: Chat, message: Incoming): Promise<boolean> {
  const text = textOf(message, scene.place.channel);
  return text !== '' && (scene.memo.listen === 'all' || isAddressed(scene, chat, message, text));
}

/** The history leaves nicknames out. */
async function speakerOf({ place: { channel } }: Scene, message: Incoming): Promise<string> {
  if (message.member || !channel || channel.isDMBased()) return nameOf(message.author, message);
  const member = await channel.guild.members.fetch(message.author.id).catch(ignoring());
  return nameOf(message.author, { member: { nick: member?.nickname } });
}

/** Resolves when the chat has stored or refused a player's message, so that the memo never passes one that is lost. */
export async function deliver(
  scene: Scene,
  chat: Chat,
  message: Incoming,
  how: { reply: boolean; late?: boolean },
): Promise<{ turn?: Promise<void> }> {
  const { bot, place } = scene;
  const { id, author, referenced_message: target } = message;
  await place.find();
  const text = textOf(message, place.channel);
  // With no way to post, a reply would be paid for and never seen.
  if (!text || !(place.may(place.sending) || place.may('ManageWebhooks'))) return {};
  const player = { id: author.id, name: await speakerOf(scene, message) };
  const replyTo = target && isOwn(bot, target) ? roleOf(chat.scenario, target)?.key : undefined;
  let unsubscribe = (): void => {};
  const stored = new Promise<void>((resolve) => {
    unsubscribe = chat.subscribe((event) => {
      if (event.type !== 'accepted' || event.id !== id) return;
      scene.noteSaid(id);
      resolve();
    });
  });
  const turn = tellIfRefused(scene, chat.send({ id, player, text, replyTo, ...how }), message);
  await Promise.race([stored, turn]);
  unsubscribe();
  return { turn };
}

export async function hearMessage(scene: Scene, message: Incoming): Promise<void> {
  try {
    if (isOwn(scene.bot, message) || !isSpeech(message)) return;
    if (message.webhook_id) return await scene.proxies.hearCopy(message);
    const chat = isPlayers(message) && (await scene.chat());
    if (!chat) return;
    scene.proxies.hearOriginal(message);
    await deliver(scene, chat, message, { reply: await wantsReply(scene, chat, message) });
  } finally {
    markHeard(scene, message.id);
  }
}

/** A webhook's edit may be of a proxy's repost, which the chat knows by that id. */
export async function hearEdit(scene: Scene, message: Incoming): Promise<void> {
  const chat = (message.webhook_id || isPlayers(message)) && !isOwn(scene.bot, message) && (await scene.chat());
  if (!chat) return;
  const text = textOf(message, scene.place.channel);
  const editing = (text ? chat.edit(message.id, { text }) : chat.erase(message.id)).then((outcome) => {
    if (outcome.ok) scene.memo.edited = Math.max(scene.memo.edited ?? 0, editedAt(message));
    return outcome;
  });
  tellIfRefused(scene, editing, message);
}

/** When a moderator deletes a finished post of ours, its entry goes too. One that is still streaming comes back. */
export async function hearDeletions(scene: Scene, messageIds: string[]): Promise<{ erasure?: Promise<void> }> {
  const ids: string[] = [];
  let movesButtons = false;
  for (const id of messageIds) {
    const post = scene.posts.hearDeletion(id);
    if (post === 'mine') continue;
    if (!post && !(await scene.proxies.hold(id))) ids.push(id);
    if (post?.seq && !scene.screen.outlet.drafts.isStreaming(post.key)) ids.push(post.key);
    movesButtons ||= Boolean(post?.controls);
  }
  const chat = (ids.length > 0 || movesButtons) && (await scene.chat());
  if (!chat) return {};
  if (movesButtons) scene.screen.settle(chat);
  return { erasure: ids.length > 0 ? tellIfRefused(scene, chat.erase(...ids)) : undefined };
}
