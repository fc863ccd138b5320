import { draw } from '#core';
import type { Reading } from './reading.ts';
import type { Unused } from './unused.ts';

const MAX_NESTING = 8;
/** In a run of braces, the two nearest the macro's name are its own. */
const TOKEN = /(\{\{(?!\{)|\}\}|<(?:bot|char|user)>)/i;
const HEAD = /^\s*(\/\/|[a-z_]+)\s*(::|:)?/i;
const DICE = /^\d{0,2}d[1-9]\d{0,5}(?:[+-]\d{1,6})?$/i;
const SILENT = new Set(['//', 'comment', 'hidden_key', 'original', 'noop', 'trim']);
const SCRIPT = /^(set|add|inc|dec)(global)?var$/;

/** Text, or what is known only in a chat. */
export type Piece = string | { who: 'char' | 'user' } | { options: Piece[][] } | { dice: string };

function splitOptions(pieces: Piece[], separator: string | RegExp): Piece[][] {
  const options: Piece[][] = [[]];
  for (const piece of pieces) {
    const [first = '', ...later] =
      typeof piece === 'string' ? piece.split(separator).map((text) => text.replaceAll('\\,', ',')) : [piece];
    options.at(-1)?.push(first);
    for (const text of later) options.push([text]);
  }
  return options.map(trimmed);
}

function trimmed(pieces: Piece[]): Piece[] {
  return pieces.map((piece, index) => {
    if (typeof piece !== 'string') return piece;
    const text = index === 0 ? piece.trimStart() : piece;
    return index === pieces.length - 1 ? text.trimEnd() : text;
  });
}

function diceOf(pieces: Piece[]): Piece[] | undefined {
  const [written] = pieces;
  if (pieces.length > 1 || typeof written !== 'string') return undefined;
  const dice = written.replaceAll(' ', '').replace(/^\d+$/, 'd$&');
  return DICE.test(dice) ? [{ dice }] : undefined;
}

/** What stands between one pair of braces, or `undefined` if that is no macro of ours. `place` settles a pick. */
function expand([first, ...others]: Piece[], place: string, { unused, tally }: Reading): Piece[] | undefined {
  const head = typeof first === 'string' ? HEAD.exec(first) : null;
  if (!head) return undefined;
  const name = head[1]?.toLowerCase() ?? '';
  const body = [head.input.slice(head[0].length), ...others];
  const bare = body.length === 1 && body[0] === '';
  if (SCRIPT.test(name)) return unused.add('Scripts are not run', `{{${name}}}`) ?? [];
  if (SILENT.has(name) && (bare || head[2] || name === '//')) return [];
  if (bare && (name === 'char' || name === 'user')) return [{ who: name }];
  if (bare) return name === 'newline' ? ['\n'] : undefined;
  if (name === 'roll' || name === 'random') tally('random and roll macros');
  if (name === 'roll') return diceOf(body);
  if (name !== 'random' && name !== 'pick') return undefined;
  const options = splitOptions(body, head[2] === '::' ? '::' : /(?<!\\),/);
  if (name === 'random') return [{ options }];
  return options[Math.floor(draw({ seed: place, draws: {}, loaded: [] }, name)[0] * options.length)];
}

function keepUnknown(inside: Piece[], unused: Unused): Piece[] {
  const written = inside.map((piece) => (typeof piece === 'string' ? piece : '…')).join('');
  unused.add('Unknown macros stay as text, in single braces', `{{${written}}}`);
  return ['{', ...inside, '}'];
}

/** Macros nest, and ignore case. Braces that open or close nothing are text. */
export function parseMacros(source: string, reading: Reading): Piece[] {
  const pieces: Piece[] = [];
  const opened: number[] = [];
  const seed = source.slice(0, 200);
  for (const [index, token] of source.split(TOKEN).entries()) {
    const start = token === '}}' ? opened.pop() : undefined;
    if (start !== undefined) {
      const inside = pieces.splice(start).slice(1);
      reading.tally('macros');
      const expanded = expand(inside, `${seed}/${index}`, reading) ?? keepUnknown(inside, reading.unused);
      for (const piece of expanded) pieces.push(piece);
    } else if (index % 2 === 1 && token.startsWith('<')) {
      pieces.push({ who: token.toLowerCase() === '<user>' ? 'user' : 'char' });
    } else if (token) {
      if (token === '{{' && opened.push(pieces.length) > MAX_NESTING) opened.shift();
      pieces.push(token);
    }
  }
  return pieces;
}
