import { countTokens } from '../../rules/words.ts';
import { type Entry, type EntryOf, isMessage } from '../../state/entry.ts';
import type { Line } from '../model.ts';

const ESCAPES: Record<string, string> = { '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const LINE_BREAK = /\r\n|[\n\r\v\f\u0085\u2028\u2029]/g;

/** The one way that text which may be a player's enters a prompt. It can neither close its tag nor start a line. */
export function tag(name: string, text: string, attributes: Record<string, string | undefined> = {}): string {
  const escaped = (value: string, special: RegExp): string =>
    value.replace(special, (found) => ESCAPES[found] ?? found);
  const pairs = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : ` ${key}="${escaped(value, /[<>"]/g).replace(LINE_BREAK, ' ')}"`,
  );
  return `<${name}${pairs.join('')}>${escaped(text, /[<>]/g).replace(LINE_BREAK, '\n  ')}</${name}>`;
}

export function paragraphs(...texts: (string | false | undefined)[]): string {
  return texts.filter(Boolean).join('\n\n');
}

/** A character may have repeated a player's words, so nothing in it may pass for a tag or another speaker's line. */
function speech({ speaker, text }: EntryOf<'character'>): string {
  return `${speaker}: ${text
    .replace(/<(?=[\w/])/g, '‹')
    .replace(LINE_BREAK, '\n')
    .replace(/\n(?=[^\n:]{1,40}:)/g, '\n  ')}`;
}

function render(entry: Entry): string {
  if (entry.kind === 'player') return tag('player', entry.text, { name: entry.speaker });
  if (entry.kind === 'character') return speech(entry);
  if (entry.kind !== 'call') return tag(entry.kind === 'story' ? 'event' : entry.kind, entry.text);
  const given = Object.keys(entry.arguments).length > 0 ? `${JSON.stringify(entry.arguments)} ` : '';
  return tag('used', `${given}${entry.text}`, {
    tool: entry.name,
    by: entry.speaker,
    status: entry.status === 'ok' ? undefined : entry.status,
  });
}

const rendered = new WeakMap<Entry, { line: Line; tokens: number }>();

function measure(entry: Entry): { line: Line; tokens: number } {
  let found = rendered.get(entry);
  if (!found) {
    const text = render(entry);
    found = { line: { from: entry.kind === 'character' ? 'character' : 'world', text }, tokens: countTokens(text) };
    rendered.set(entry, found);
  }
  return found;
}

export function lineOf(entry: Entry): Line {
  return measure(entry).line;
}

export function tokensOf(entry: Entry): number {
  return measure(entry).tokens;
}

/** For requests that read the transcript but play no part in it. */
export function asRecord(entries: readonly Entry[]): Line[] {
  return entries.map((entry) => ({
    from: 'world',
    text: entry.kind === 'character' ? tag('character', entry.text, { name: entry.speaker }) : lineOf(entry).text,
  }));
}

/** The newest entries that fit, and always the very newest. */
export function newest(entries: readonly Entry[], within: { tokens: number; messages?: number }): Entry[] {
  let { tokens, messages = Infinity } = within;
  const lastLeftOut = entries.findLastIndex((entry, index) => {
    tokens -= tokensOf(entry);
    if (isMessage(entry)) messages--;
    return (tokens < 0 || messages < 0) && index < entries.length - 1;
  });
  return entries.slice(lastLeftOut + 1);
}
