import type { APIEmbed, APIEmbedField } from 'discord.js';
import { type Approval, asText, type Call, type EntryOf, hasFailed, type Json, shownCall } from '#core';
import { literal } from '../markdown.ts';
import { clip, oneLine, titleOf } from '../text.ts';
import { type Button, button, readEmoji } from './buttons.ts';

const COLOURS = { plain: 0x5865f2, failed: 0xed4245, waiting: 0xfee75c, allowed: 0x57f287, refused: 0x99aab5 };

// Discord allows 6,000 characters in all, 25 fields, and 1,024 characters in one.
const RESULT_LENGTH = 3000;
const FIELDS_LENGTH = 2500;
const MOST_FIELDS = 25;

function fieldsOf(args: Record<string, Json>): APIEmbedField[] {
  const given = Object.entries(args).slice(0, MOST_FIELDS);
  return given.map(([key, value]) => {
    const name = titleOf(key);
    const text = literal(asText(value), Math.min(1024, Math.floor(FIELDS_LENGTH / given.length) - name.length));
    return { name, value: text || '–', inline: text.length <= 40 };
  });
}

function card(call: Call, color: number, description: string, args: Record<string, Json>): APIEmbed {
  return {
    title: `${readEmoji(call.emoji) ? call.emoji : ''} ${titleOf(call.name)}`.trim(),
    description: clip(description.trim(), RESULT_LENGTH) || undefined,
    color,
    fields: fieldsOf(args),
    footer: { text: oneLine(call.speaker, 100) || '–' },
  };
}

/** Only for a call that `visibleTo` lets players see. */
export function callCard(entry: EntryOf<'call'>): APIEmbed {
  const { arguments: args, result } = shownCall(entry);
  const color = hasFailed(entry) ? COLOURS.failed : entry.status === 'ok' ? COLOURS.plain : COLOURS.refused;
  return card(entry, color, result === 'ok' ? '' : result, args);
}

/** A hidden tool's arguments are left out unless the card is `private`. */
export function approvalCard(approval: Approval, audience: 'public' | 'private'): APIEmbed {
  const { answer, approver, player, display } = approval;
  const args = display === 'hidden' && audience === 'public' ? {} : approval.arguments;
  if (!answer) {
    const who = approver === 'player' && player ? `<@${player}> or a game master` : 'a game master';
    return card(approval, COLOURS.waiting, `Waiting for ${who} to allow this.`, args);
  }
  const verdict = answer.by
    ? `${answer.allowed ? 'Allowed' : 'Denied'} by ${literal(answer.by.name)}.`
    : 'Nobody answered, so it was denied.';
  return card(approval, answer.allowed ? COLOURS.allowed : COLOURS.refused, verdict, args);
}

export function approvalButtons({ id, answer, display, arguments: args }: Approval): Button[] {
  if (answer) return [];
  const hides = display === 'hidden' && Object.keys(args).length > 0;
  return [
    button('allow', id, { label: 'Allow', style: 'success' }),
    button('deny', id, { label: 'Deny', style: 'danger' }),
    ...(hides ? [button('details', id, { label: 'Details' })] : []),
  ];
}

/** A card where embeds are not allowed. */
export function cardAsText({ title = '', description = '', fields = [], footer }: APIEmbed): string {
  const lines = [
    `**${title}** · ${literal(footer?.text ?? '')}`,
    ...fields.map(({ name, value }) => `${name}: ${clip(value, 200)}`),
    description,
  ];
  return clip(`>>> ${lines.join('\n').trim()}`, 1800);
}
