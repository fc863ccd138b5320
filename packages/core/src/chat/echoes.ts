import { z } from 'zod';
import type { Scenario } from '../scenario/scenario.ts';

/** Shorter texts and words are too common to be told from anyone else's, unless they hold a number this long. */
const DISTINCTIVE = 8;
const DIGITS = 4;
const WORD = /[\p{L}\p{N}]+(?:[-_.@][\p{L}\p{N}]+)*/gu;
const NUMBER = new RegExp(`\\d{${DIGITS}}`);

export type Redact = (text: string) => string;

/** What was said in a chat, in order, and whether it is being erased. */
export type Saying = { text: string; erased: boolean };

/** Lower case in which every character keeps its place. */
function lowered(text: string): string {
  return text.replace(/\p{Lu}/gu, (letter) => {
    const lower = letter.toLowerCase();
    return lower.length === letter.length ? lower : letter;
  });
}

/**
 * Finds every place where any needle stands, whatever its case. A chat may give thousands that begin alike, so each is
 * filed under the longest of its first 4, 8, 16… characters, and the shorter starts lead there.
 */
function finder(needles: Iterable<string>): (text: string) => { at: number; needle: string }[] {
  const byStart = new Map<string, string[]>();
  for (const needle of new Set(needles)) {
    let filed: string[] = [];
    for (let length = DIGITS; length <= needle.length; length *= 2) {
      const start = needle.slice(0, length);
      filed = byStart.get(start) ?? [];
      byStart.set(start, filed);
    }
    filed.push(needle);
  }
  return (text) => {
    const lower = lowered(text);
    const found = [];
    for (let at = 0; at < lower.length; at++) {
      for (let length = DIGITS; at + length <= lower.length; length *= 2) {
        const filed = byStart.get(lower.slice(at, at + length));
        if (!filed) break;
        for (const needle of filed) if (lower.startsWith(needle, at)) found.push({ at, needle });
      }
    }
    return found;
  };
}

function redactor(needles: string[]): Redact {
  const find = finder(needles);
  return (text) => {
    let [kept, end] = ['', 0];
    for (const { at, needle } of find(text)) {
      if (at >= end) kept += `${text.slice(end, at)}…`;
      end = Math.max(end, at + needle.length);
    }
    return kept + text.slice(end);
  };
}

/** Every string in a value, with the source of its functions. The insides of class instances are left out. */
export function wordsIn(value: unknown): string {
  if (typeof value === 'string' || typeof value === 'function') return String(value);
  if (value instanceof Map || Array.isArray(value)) return [...value].map(wordsIn).join('\n');
  const isPlain = typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
  return isPlain ? wordsIn(Object.values(value)) : '';
}

function wordingOf({ host, ...scenario }: Scenario): string {
  const schemas = [...scenario.names.variables.values()].map(({ schema }) =>
    z.toJSONSchema(schema, { unrepresentable: 'any' }),
  );
  return wordsIn([scenario, JSON.stringify(schemas)]);
}

/**
 * How to take erased texts out of whatever repeats them: `quotations` takes out whole texts, and `giveaways` their long
 * words and numbers too. What the scenario or anyone else had said before gives nothing away, and stays.
 */
export function echoesOf(scenario: Scenario, said: Saying[]): { quotations: Redact; giveaways: Redact } {
  const texts = said.flatMap(({ text, erased }) => (erased ? lowered(text).split('\n') : [])).map((one) => one.trim());
  const isTelling = (text: string): boolean => text.length >= DISTINCTIVE || NUMBER.test(text);
  const quotations = texts.filter(isTelling);
  const giveaways = [...quotations, ...texts.flatMap((text) => text.match(WORD) ?? []).filter(isTelling)];
  const find = finder(giveaways);
  const firstSaidByThem = new Map<string, boolean>();
  for (const { text, erased } of [{ text: wordingOf(scenario), erased: false }, ...said]) {
    for (const { needle } of find(text)) if (!firstSaidByThem.has(needle)) firstSaidByThem.set(needle, erased);
  }
  const theirs = (needles: string[]): string[] => needles.filter((needle) => firstSaidByThem.get(needle));
  return { quotations: redactor(theirs(quotations)), giveaways: redactor(theirs(giveaways)) };
}
