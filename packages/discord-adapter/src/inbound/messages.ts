import type { Chat } from '#core';
import { ignoring } from '../errors.ts';
import { roleOf } from '../outbound/voice.ts';
import { withRetries } from '../requests.ts';
import type { Scene } from '../scene.ts';
import { isNewer } from '../snowflake.ts';
import { wantsReply } from './addressing.ts';
import { type Incoming, isOwn, isPlayers, isSpeech, nameOf, textOf } from './reading.ts';
import { tellIfRefused } from './refusals.ts';

export function markHeard({ memo }: Scene, id: string): void {
  if (isNewer(id, memo.heard ?? '0')) memo.heard = id;
}

/** The history leaves nicknames out. */
async function speakerOf({ bot, place: { channel } }: Scene, message: Incoming): Promise<string> {
  if (message.member || !channel || channel.isDMBased()) return nameOf(message.author, message);
  const member = await withRetries(bot, () => channel.guild.members.fetch(message.author.id)).catch(ignoring());
  return nameOf(message.author, { member: { nick: member?.nickname } });
}

/** Resolves when the chat has stored or refused a player's message, so that the memo never passes one that is lost. */
export async function sendToChat(
  scene: Scene,
  chat: Chat,
  message: Incoming,
  how: { reply: boolean; late?: boolean },
): Promise<{ turn?: Promise<void> }> {
  const { bot, place } = scene;
  const { id, author, referenced_message: target } = message;
  await place.find();
  const text = textOf(scene, message);
  // With no way to post, a reply would be paid for and never seen.
  if (!text || !(place.may(place.sending) || place.may('ManageWebhooks'))) return {};
  const player = { id: author.id, name: await speakerOf(scene, message) };
  const replyTo = target && isOwn(bot, target) ? roleOf(chat.scenario, target)?.key : undefined;
  if ((await chat.snapshot()).status === 'playing') await scene.noteSaid(id);
  let unsubscribe = (): void => {};
  const stored = new Promise<void>((resolve) => {
    unsubscribe = chat.subscribe((event) => {
      if (event.type === 'accepted' && event.id === id) resolve();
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
    await sendToChat(scene, chat, message, { reply: await wantsReply(scene, chat, message) });
  } finally {
    markHeard(scene, message.id);
  }
}
