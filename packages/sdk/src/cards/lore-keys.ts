import { compilePattern } from '#core';
import type { Fields } from './fields.ts';
import type { Reading } from './reading.ts';

const MAX_KEY_LENGTH = 500;
const PATTERN = /^\/(.+)\/([dgimsuy]*)$/s;
/** Anything but digits and Latin, Greek or Cyrillic letters, so that such a key is still found in Chinese text. */
const EDGE = '[^0-9A-Za-zÀ-ԯ]';

/** A pattern compiles to about its length times its counted repeats, so a large one counts as several. */
function weightOf(source: string): number {
  const repeats = [...source.matchAll(/(\d+),?\}/g)].reduce((product, [, count]) => product * (Number(count) || 1), 1);
  return Math.ceil((source.length * Math.min(repeats, 1000)) / 200);
}

function patternKey(key: string, source: string, flags: string, { unused, tally }: Reading): RegExp | undefined {
  tally('pattern keys', weightOf(source));
  try {
    compilePattern({ source, flags });
    return new RegExp(source, flags);
  } catch {
    return unused.add('Keys that are no valid pattern, or cannot match in linear time, are left out', key);
  }
}

/** Our plain keys are whole words in any case, so the other ways to match need a pattern. */
function wordKey(word: string, entry: Fields, { tally }: Reading): string | RegExp {
  const exactCase = entry.yes('case_sensitive', 'caseSensitive') ?? false;
  const wholeWord = entry.yes('match_whole_words', 'matchWholeWords') ?? true;
  if (wholeWord && (!exactCase || word.toLowerCase() === word.toUpperCase())) return word;
  tally('pattern keys');
  const escaped = word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(wholeWord ? `(?:^|${EDGE})${escaped}(?:${EDGE}|$)` : escaped, exactCase ? 'u' : 'iu');
}

function readKey(key: string, entry: Fields, reading: Reading): string | RegExp | undefined {
  const { name, unused } = reading;
  if (key.length > MAX_KEY_LENGTH) return unused.add(`Keys over ${MAX_KEY_LENGTH} characters are left out`, key);
  // Editors mark every entry `use_regex`, so only the slashes tell a pattern.
  const [, source, flags = ''] = PATTERN.exec(key) ?? [];
  if (source) return patternKey(key, source, flags, reading);
  const word = key.replace(/\{\{char\}\}/gi, (macro) => name ?? macro);
  return word.includes('{{') ? unused.add('Keys with a macro are left out', key) : wordKey(word, entry, reading);
}

/** The keys under any of these field names, from a list or from one comma-separated text. */
export function readKeys(
  names: string[],
  entry: Fields,
  reading: Reading,
): { given: number; keys: (string | RegExp)[] } {
  const texts = entry.texts(...names);
  const listed = Array.isArray(entry.raw(...names))
    ? texts
    : texts.flatMap((text) => (PATTERN.test(text) ? text : text.split(/[,，]/).flatMap((key) => key.trim() || [])));
  reading.tally('lore keys', listed.length);
  return { given: listed.length, keys: listed.flatMap((key) => readKey(key, entry, reading) ?? []) };
}
