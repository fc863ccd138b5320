import type { ReadonlyChat, TextDefinition } from '#core';
import { type Piece, parseMacros } from './macros.ts';
import type { Reading } from './reading.ts';

const SCRIPT = /<script\b.*?(?:<\/script>|$)/gis;
const ADDRESS = /\bhttps?:\/\/[^\s"'<>)\]]+/gi;

type Cast = Record<'char' | 'user', string>;

function perform(pieces: Piece[], chat: ReadonlyChat, cast: Cast): string {
  const texts = pieces.map((piece) => {
    if (typeof piece === 'string') return piece;
    if ('who' in piece) return cast[piece.who];
    if ('dice' in piece) return chat.roll(piece.dice).total;
    return perform(piece.options[Math.floor(chat.random() * piece.options.length)] ?? [], chat, cast);
  });
  return texts.join('');
}

/** Templates have no escape, so a space parts any two braces of the card's own that would open a placeholder. */
function toTemplate(pieces: (string | { who: keyof Cast })[]): string {
  let [template, literal] = ['', ''];
  const parted = (text: string): string => text.replace(/\{(?=\{)/g, '{ ');
  for (const piece of pieces) {
    if (typeof piece === 'string') literal += piece;
    else [template, literal] = [`${template}${parted(`${literal}{`)}{ ${piece.who} }}`, ''];
  }
  return (template + parted(literal)).trim();
}

/** A template where one will do, since only those can be cached. Chance takes a function. */
export function cardText(source: string, reading: Reading): TextDefinition {
  const { name, nickname, unused } = reading;
  const text = source.replace(SCRIPT, () => unused.add('Scripts are not run', '<script>') ?? '');
  for (const [address] of text.matchAll(ADDRESS)) unused.add('URLs are not fetched', address);
  const pieces = parseMacros(text, reading);
  if (pieces.every((piece) => typeof piece === 'string' || 'who' in piece)) {
    return toTemplate(pieces.map((piece) => (typeof piece !== 'string' && piece.who === 'char' && nickname) || piece));
  }
  return (chat, { character, player }) => {
    const cast = { char: nickname || name || character?.name || 'the character', user: player?.name ?? 'the player' };
    return perform(pieces, chat, cast).trim();
  };
}
