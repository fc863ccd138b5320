import { type Call, type Chat, type Entry, type EntryOf, hasFailed, messageOf, visibleTo } from '#core';
import type { Bot } from '../bot.ts';
import { literal, quiet, titleOf } from '../markdown.ts';
import type { Place } from '../place.ts';
import { button, readEmoji } from './buttons.ts';
import { callCard } from './cards.ts';
import type { Content } from './content.ts';
import type { Posts } from './posts.ts';
import { loadSound } from './sound.ts';
import { piecesOf, type Speech } from './speech.ts';
import { type Voice, voiceOf } from './voice.ts';

/** One channel's means of showing things. */
export type Stage = {
  bot: Bot;
  place: Place;
  posts: Posts;
  speech: Speech;
  /** The newest message of this turn, where a pill or a reaction goes. `role` is set if a character posted it. */
  anchor?: { id: string; role?: string };
};

const RUNNING = '⏳';

async function post(stage: Stage, id: string, contents: Content[], role?: string): Promise<void> {
  await stage.posts.show(id, contents);
  anchorOn(stage, id, role);
}

function anchorOn(stage: Stage, id: string, role?: string): void {
  const last = stage.posts.messagesOf(id).at(-1);
  if (last) stage.anchor = { id: last.id, role };
}

/** One that skips the queue goes from the bot, since a webhook must have only one message in flight. */
function callerOf(chat: Chat, { role, speaker, immediate }: EntryOf<'call'>): Voice | undefined {
  return role === undefined || immediate ? undefined : voiceOf(chat.scenario, role, speaker);
}

export async function showRunning(stage: Stage, id: string, call: Call): Promise<void> {
  if (call.display === 'minimal') await stage.posts.react(id, RUNNING, stage.anchor?.id);
}

async function showPill(stage: Stage, entry: EntryOf<'call'>, voice?: Voice): Promise<void> {
  const pill = button('pill', entry.id, { label: titleOf(entry.name), emoji: entry.emoji });
  const newest = stage.posts.newest();
  const follows = entry.role !== undefined && stage.anchor?.role === entry.role && stage.anchor.id === newest?.id;
  if (follows && newest && (await stage.posts.addButton(newest, pill))) return;
  const text = voice ? undefined : quiet(literal(entry.speaker));
  await post(stage, entry.id, [{ voice, text, buttons: [pill] }], entry.role);
}

async function showCall(stage: Stage, chat: Chat, entry: EntryOf<'call'>): Promise<void> {
  const { id, display, status } = entry;
  // The card that asked for approval says so already.
  if (status === 'denied') return;
  const voice = callerOf(chat, entry);
  if (display === 'card' || hasFailed(entry)) {
    await stage.posts.react(id);
    return post(stage, id, [{ voice, embed: callCard(entry) }], entry.role);
  }
  if (display === 'pill') return showPill(stage, entry, voice);
  const emoji = status !== 'ok' ? '🚫' : (readEmoji(entry.emoji) && entry.emoji) || '✅';
  if (await stage.posts.react(id, emoji, stage.anchor?.id)) return;
  await post(stage, id, [{ text: quiet(`${emoji} ${literal(entry.speaker)}: ${titleOf(entry.name)}`) }]);
}

async function showWhisper(
  stage: Stage,
  { id, input = '', player, text }: Entry & { player: string; input?: string },
): Promise<void> {
  if (await stage.bot.whisperers.get(input)?.(text)) return;
  if (stage.place.channel?.isDMBased()) return post(stage, id, piecesOf(text));
  const open = button('whisper', id, { label: 'Open', emoji: '🤫' });
  await post(stage, id, [{ text: quiet(`A whisper for <@${player}>`), buttons: [open] }]);
}

async function showSound(stage: Stage, { id, text }: Entry): Promise<void> {
  const { bot, place } = stage;
  if (!place.may('AttachFiles')) return;
  const file = await loadSound(text).catch((error) => {
    bot.engine.logger.warn({ chat: place.id }, `A sound was left out: ${messageOf(error)}`);
  });
  if (file) await post(stage, id, [{ file }]);
}

/** Shows what players may see of one entry. */
export async function showEntry(stage: Stage, chat: Chat, entry: Entry): Promise<void> {
  const { id, text } = entry;
  if (entry.kind === 'whisper') return showWhisper(stage, entry);
  if (!visibleTo(entry, 'everyone')) return;
  switch (entry.kind) {
    case 'player':
      stage.anchor = /^\d{17,20}$/.test(entry.messageId ?? '') ? { id: String(entry.messageId) } : undefined;
      return;
    case 'character':
      await stage.speech.finish(id, voiceOf(chat.scenario, entry.role, entry.speaker), text);
      return anchorOn(stage, id, entry.role);
    case 'call':
      return showCall(stage, chat, entry);
    case 'sound':
      return showSound(stage, entry);
    case 'notify': {
      const [first, ...rest] = piecesOf(`<@${entry.player}> ${text}`);
      return post(stage, id, [{ ...first, ping: entry.player }, ...rest]);
    }
    case 'failure': {
      const retry = button('retry', id, { label: 'Retry', emoji: '🔁' });
      return post(stage, id, [{ ...piecesOf(`⚠️ ${text}`)[0], buttons: [retry] }]);
    }
    default: {
      const narrated = 'narrate' in entry && entry.narrate;
      const narrator = entry.immediate ? undefined : chat.scenario.narrator;
      return post(stage, id, narrated ? piecesOf(text, narrator) : piecesOf(quiet(text)));
    }
  }
}
