import { type Call, type Chat, type Entry, type EntryOf, hasFailed, messageOf, shownCall, visibleTo } from '#core';
import type { Bot } from '../bot.ts';
import { literal, quiet } from '../markdown.ts';
import type { Place } from '../place.ts';
import { isSnowflake } from '../snowflake.ts';
import { titleOf } from '../text.ts';
import { button, readEmoji } from './buttons.ts';
import { callCard } from './cards.ts';
import { type Content, piecesOf } from './content.ts';
import type { Drafts } from './drafts.ts';
import type { Posts } from './posts.ts';
import { loadSound } from './sound.ts';
import { type Voice, voiceOf } from './voice.ts';

/** One channel's means of showing things. */
export type Outlet = {
  bot: Bot;
  place: Place;
  posts: Posts;
  drafts: Drafts;
  /** The newest message of this turn, where a pill or a reaction goes. `role` is set if a character posted it. */
  anchor?: { id: string; role?: string };
  /** The tool whose card has just come to say that it is allowed. */
  allowed?: string;
};

const RUNNING = '⏳';

async function post(outlet: Outlet, id: string, contents: Content[], role?: string): Promise<void> {
  await outlet.posts.show(id, contents);
  anchorOn(outlet, id, role);
}

function anchorOn(outlet: Outlet, id: string, role?: string): void {
  const last = outlet.posts.messagesOf(id).at(-1);
  if (last) outlet.anchor = { id: last.id, role };
}

/** One that skips the queue goes from the bot, since a webhook must have only one message in flight. */
function callerOf(chat: Chat, { role, speaker, immediate }: EntryOf<'call'>): Voice | undefined {
  return role === undefined || immediate ? undefined : voiceOf(chat.scenario, role, speaker);
}

export async function showRunning(outlet: Outlet, id: string, call: Call): Promise<void> {
  if (call.display === 'minimal') await outlet.posts.react(id, RUNNING, outlet.anchor?.id);
}

async function showPill(outlet: Outlet, entry: EntryOf<'call'>, voice?: Voice): Promise<void> {
  const pill = button('pill', entry.id, { label: titleOf(entry.name), emoji: entry.emoji });
  const newest = outlet.posts.newest();
  const follows = entry.role !== undefined && outlet.anchor?.role === entry.role && outlet.anchor.id === newest?.id;
  if (follows && newest && (await outlet.posts.addButton(newest, pill))) return;
  const text = voice ? undefined : quiet(literal(entry.speaker));
  await post(outlet, entry.id, [{ voice, text, buttons: [pill] }], entry.role);
}

async function showCall(outlet: Outlet, chat: Chat, entry: EntryOf<'call'>): Promise<void> {
  const { id, display, status } = entry;
  // The card that asked for approval has the arguments and the verdict, so only a result is news.
  const isBareCard = display === 'card' && status === 'ok' && shownCall(entry).result === 'ok';
  const wasAllowed = outlet.allowed === entry.name;
  outlet.allowed = undefined;
  if (status === 'denied' || (isBareCard && wasAllowed)) return;
  const voice = callerOf(chat, entry);
  if (display === 'card' || hasFailed(entry)) {
    await outlet.posts.react(id);
    return post(outlet, id, [{ voice, embed: callCard(entry) }], entry.role);
  }
  if (display === 'pill') return showPill(outlet, entry, voice);
  const emoji = status !== 'ok' ? '🚫' : (readEmoji(entry.emoji) && entry.emoji) || '✅';
  if (await outlet.posts.react(id, emoji, outlet.anchor?.id)) return;
  await post(outlet, id, [{ text: quiet(`${emoji} ${literal(entry.speaker)}: ${titleOf(entry.name)}`) }]);
}

async function showWhisper(
  outlet: Outlet,
  { id, input = '', player, text }: Entry & { player: string; input?: string },
): Promise<void> {
  if (await outlet.bot.whisperers.get(input)?.(text)) return;
  if (outlet.place.channel?.isDMBased()) return post(outlet, id, piecesOf(text));
  const open = button('whisper', id, { label: 'Open', emoji: '🤫' });
  await post(outlet, id, [{ text: quiet(`A whisper for <@${player}>`), buttons: [open] }]);
}

async function showSound(outlet: Outlet, { id, text }: Entry): Promise<void> {
  const { bot, place } = outlet;
  if (!place.may('AttachFiles')) return;
  const file = await loadSound(text).catch((error) => {
    bot.engine.logger.warn({ chat: place.id }, `A sound was left out: ${messageOf(error)}`);
  });
  if (file) await post(outlet, id, [{ file }]);
}

/** Shows what players may see of one entry. */
export async function showEntry(outlet: Outlet, chat: Chat, entry: Entry): Promise<void> {
  const { id, text } = entry;
  if (entry.kind === 'whisper') return showWhisper(outlet, entry);
  if (!visibleTo(entry, 'everyone')) return;
  switch (entry.kind) {
    case 'player':
      outlet.anchor = isSnowflake(entry.messageId) ? { id: String(entry.messageId) } : undefined;
      return;
    case 'character':
      await outlet.drafts.finish(id, voiceOf(chat.scenario, entry.role, entry.speaker), text);
      return anchorOn(outlet, id, entry.role);
    case 'call':
      return showCall(outlet, chat, entry);
    case 'sound':
      return showSound(outlet, entry);
    case 'notify': {
      const [first, ...rest] = piecesOf(`<@${entry.player}> ${text}`);
      return post(outlet, id, [{ ...first, ping: entry.player }, ...rest]);
    }
    case 'failure': {
      const retry = button('retry', id, { label: 'Retry', emoji: '🔁' });
      return post(outlet, id, [{ ...piecesOf(`⚠️ ${text}`)[0], buttons: [retry] }]);
    }
    default: {
      const narrated = 'narrate' in entry && entry.narrate;
      const narrator = entry.immediate ? undefined : chat.scenario.narrator;
      return post(outlet, id, narrated ? piecesOf(text, narrator) : piecesOf(quiet(text)));
    }
  }
}
