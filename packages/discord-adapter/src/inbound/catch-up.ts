import type { APIMessage } from 'discord.js';
import type { Chat } from '#core';
import { readCustomId } from '../custom-id.ts';
import { customIdsOf } from '../outbound/content.ts';
import { speaks } from '../outbound/voice.ts';
import { persist } from '../persist.ts';
import type { Table } from '../table.ts';
import { Halted } from '../work.ts';
import { deliver, isOwn, isPlayers, markHeard, wantsReply } from './messages.ts';
import { textOf } from './reading.ts';

/** Of 100 messages each. */
const MOST_PAGES = 5;

async function readMissed({ place, memo }: Table): Promise<APIMessage[]> {
  const missed: APIMessage[] = [];
  for (let page = 0; memo.heard && page < MOST_PAGES && missed.length === page * 100; page++) {
    missed.push(...(await place.messagesAfter(missed.at(-1)?.id ?? memo.heard)));
  }
  return missed;
}

/** Only what is plainly the scene's. The bot's other messages may be the host's. */
function isScenePost({ scenario }: Chat, message: APIMessage): boolean {
  const isVoiced = [...scenario.roles, scenario.narrator].some((voice) => speaks(voice, message));
  return isVoiced || customIdsOf(message).some((id) => readCustomId(id));
}

/** Removes the posts whose entries are gone, and shows the entries that have none. */
async function mend(table: Table, chat: Chat, seq: number): Promise<void> {
  const { bot, memo, posts, screen } = table;
  const after = Math.min(memo.shown, ...memo.posts.flatMap((post) => (post.seq ? post.seq - 1 : [])));
  const entries = await persist(bot, () => chat.transcript({ after }));
  const stored = new Set(entries.map(({ id }) => id));
  const gone = memo.posts.filter(({ key, seq }) => seq && !stored.has(key) && !screen.stage.speech.isStreaming(key));
  await posts.remove(gone.map(({ key }) => key));
  const unshown = entries.filter((entry) => entry.seq > memo.shown && entry.seq < screen.firstHeard);
  for (const entry of unshown) await screen.deliver(chat, entry);
  memo.shown = Math.max(memo.shown, Math.min(seq, screen.firstHeard - 1));
}

async function showMissed(table: Table): Promise<APIMessage[]> {
  const { bot, place, memo, posts, screen } = table;
  const glance = await persist(bot, () => bot.engine.glance(place.id));
  if (!glance) return [];
  const isBehind = glance.unfinished || glance.seq > memo.shown;
  const missed = isBehind || glance.status === 'playing' ? await readMissed(table) : [];
  const known = new Set(memo.posts.map(({ id }) => id));
  const strays = missed.filter(
    (message) => isOwn(bot, message) && !message.interaction_metadata && !known.has(message.id),
  );
  const chat = (isBehind || strays.length > 0) && (await persist(bot, () => table.chat()));
  if (!chat) return missed;

  table.poster.know(missed.at(-1)?.id);
  posts.strays = strays;
  await mend(table, chat, glance.seq);
  const unclaimed = posts.strays.filter((message) => isScenePost(chat, message));
  posts.strays = [];
  for (const { id, webhook_id: hook } of unclaimed) {
    if (!hook || (await table.poster.webhookOf(hook))) await posts.deleteMessage({ id, hook });
  }
  screen.settle(chat);
  return missed;
}

/** All of them are heard, and one reply answers them. */
async function hearMissed(table: Table, missed: APIMessage[]): Promise<void> {
  const { bot } = table;
  const messages = missed.filter((message) => isPlayers(message) && textOf(message, table.place.channel));
  const chat = messages.length > 0 && (await persist(bot, () => table.chat()));
  let reply = false;
  for (const message of messages) {
    if (!chat) return;
    if (bot.closing.aborted) throw new Halted();
    reply ||= await wantsReply(table, chat, message);
    const isLast = message === messages.at(-1);
    const { turn } = await deliver(table, chat, message, { reply: reply && isLast, late: true });
    markHeard(table, message.id);
    if (turn && !isLast) await turn;
  }
  markHeard(table, missed.at(-1)?.id ?? '0');
}

/** Brings a channel and its chat back in step after a time offline, ahead of anything that is queued later. */
export function catchUp(table: Table): void {
  let missed: APIMessage[] = [];
  const shown = table.showing('show what was missed', async () => {
    missed = await showMissed(table);
  });
  table.hearing('hear what was missed', () => shown.then(() => hearMissed(table, missed)));
}
