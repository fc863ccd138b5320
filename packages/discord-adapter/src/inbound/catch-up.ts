import type { APIMessage } from 'discord.js';
import type { Chat, ChatGlance } from '#core';
import type { Bot } from '../bot.ts';
import { readCustomId } from '../custom-id.ts';
import { Halted } from '../errors.ts';
import type { Memo } from '../memo.ts';
import { customIdsOf } from '../outbound/content.ts';
import { speaks } from '../outbound/voice.ts';
import { withRetries } from '../requests.ts';
import type { Scene } from '../scene.ts';
import { wantsReply } from './addressing.ts';
import { hearDeletions, hearEdit } from './corrections.ts';
import { type Gap, readGap } from './gap.ts';
import { markHeard, sendToChat } from './messages.ts';
import { isOwn, isPlayers, textOf } from './reading.ts';

/** Whether the channel may not show the chat as it is, or has the buttons of a scenario that has been edited since. */
export function isBehind({ editions }: Bot, { unfinished, seq, status }: ChatGlance, memo: Memo): boolean {
  const isOutdated = status === 'playing' && memo.edition && ![...editions.values()].includes(memo.edition);
  return unfinished || seq > memo.shown || Boolean(isOutdated);
}

/** Only what is plainly the scene's. The bot's other messages may be the host's. */
function isScenePost({ scenario }: Chat, message: APIMessage): boolean {
  const isVoiced = [...scenario.roles, scenario.narrator].some((voice) => speaks(voice, message));
  return isVoiced || customIdsOf(message).some((id) => readCustomId(id));
}

/** Removes the posts whose entries are gone, and shows the entries that have none. */
async function mend(scene: Scene, chat: Chat, seq: number): Promise<void> {
  const { bot, memo, posts, screen } = scene;
  const after = Math.min(memo.shown, ...memo.posts.flatMap((post) => (post.seq ? post.seq - 1 : [])));
  const entries = await withRetries(bot, () => chat.transcript({ after }));
  const stored = new Set(entries.map(({ id }) => id));
  const gone = memo.posts.filter(({ key, seq }) => seq && !stored.has(key) && !screen.isStreaming(key));
  await posts.remove(gone.map(({ key }) => key));
  const unshown = entries.filter((entry) => entry.seq > memo.shown && entry.seq < screen.firstHeard);
  for (const entry of unshown) await screen.show(chat, entry);
  if (!memo.heldBack) memo.shown = Math.max(memo.shown, Math.min(seq, screen.firstHeard - 1));
}

async function showMissed(scene: Scene, glance: ChatGlance, missed: APIMessage[]): Promise<void> {
  const { bot, memo, posts, screen } = scene;
  const known = new Set(memo.posts.map(({ id }) => id));
  const strays = missed.filter(
    (message) => isOwn(bot, message) && !message.interaction_metadata && !known.has(message.id),
  );
  const chat = (isBehind(bot, glance, memo) || strays.length > 0) && (await withRetries(bot, () => scene.chat()));
  if (!chat) return;

  scene.poster.accountFor(missed.at(-1)?.id);
  posts.strays = strays;
  await mend(scene, chat, glance.seq);
  const unclaimed = posts.strays.filter((message) => isScenePost(chat, message));
  posts.strays = [];
  for (const { id, webhook_id: hook } of unclaimed) {
    if (!hook || (await scene.poster.webhookOf(hook))) await posts.deleteMessage({ id, hook });
  }
  screen.settle(chat);
}

/** All of them are heard, and one reply answers them. */
async function hearMissed(scene: Scene, missed: APIMessage[]): Promise<void> {
  const { bot } = scene;
  const messages = missed.filter((message) => isPlayers(message) && textOf(scene, message));
  const chat = messages.length > 0 && (await withRetries(bot, () => scene.chat()));
  let reply = false;
  for (const message of messages) {
    if (!chat) return;
    if (bot.closing.aborted) throw new Halted();
    reply ||= await wantsReply(scene, chat, message);
    const isLast = message === messages.at(-1);
    const { turn } = await sendToChat(scene, chat, message, { reply: reply && isLast, late: true });
    markHeard(scene, message.id);
    if (turn && !isLast) await turn;
  }
  markHeard(scene, missed.at(-1)?.id ?? '0');
}

/** Brings a channel and its chat back in step after a time offline, ahead of anything that is queued later. */
export function catchUp(scene: Scene): void {
  const { bot, place } = scene;
  let gap: Gap = { missed: [], edited: [], deleted: [] };
  const shown = scene.showing('show what was missed', async () => {
    const glance = await withRetries(bot, () => bot.engine.glance(place.id));
    if (!glance) return;
    gap = await readGap(scene);
    await showMissed(scene, glance, gap.missed);
    if (glance.status !== 'playing') markHeard(scene, gap.missed.splice(0).at(-1)?.id ?? '0');
    else if (gap.isCut) scene.warn('gap', 'So much was said while I was away that I have read only the newest of it.');
  });
  scene.caughtUp = shown;
  scene.hearing('hear what was missed', async () => {
    await shown;
    await (await hearDeletions(scene, gap.deleted)).erasure;
    for (const message of gap.edited) await hearEdit(scene, message);
    await hearMissed(scene, gap.missed);
  });
}
