import type { Passage } from '../model/prompt/prompts.ts';
import { countTokens, findWord, fold } from '../rules/words.ts';
import type { Offer } from '../scenario/offer.ts';
import type { Key, Lore, Part } from '../scenario/part.ts';
import { type Audience, type Entry, visibleTo } from '../state/entry.ts';

const SCANNED = new Set<Entry['kind']>(['player', 'character', 'event', 'story', 'note']);

type Scan = { text: string; folded: string };

function scanOf(entries: readonly Entry[], reader: Audience, depth: number): Scan {
  const heard = entries.filter((entry) => SCANNED.has(entry.kind) && visibleTo(entry, reader)).slice(-depth);
  const text = heard.map((entry) => entry.text).join('\n');
  return { text, folded: fold(text) };
}

function occurs(key: Key, { text, folded }: Scan): boolean {
  return typeof key === 'string' ? findWord(folded, key) >= 0 : key.test(text);
}

function quote(key: Key): string {
  return typeof key === 'string' ? `"${key}"` : `/${key.source}/`;
}

/** Judges lore by its keys, against the newest entries that its reader heard. */
export function keyFinder(entries: readonly Entry[], reader: Audience): (lore: Lore) => Offer {
  const scans = new Map<number, Scan>();
  return ({ keys, secondaryKeys, scanDepth }) => {
    if (keys.length === 0) return { offered: true };
    const scan = scans.get(scanDepth) ?? scanOf(entries, reader, scanDepth);
    scans.set(scanDepth, scan);
    const missing = [keys, secondaryKeys].find((list) => list.length > 0 && !list.some((key) => occurs(key, scan)));
    return missing ? { offered: false, reason: 'keys', needs: missing.map(quote).join(' or ') } : { offered: true };
  };
}

/** The lore that fits the budget, chosen from the highest order down, and listed from the lowest up. */
export function withinBudget<Shown extends { part: Part; passage: Passage }>(lore: Shown[], budget: number): Shown[] {
  const order = ({ part }: Shown): number => part.lore?.order ?? 0;
  let left = budget;
  const fits = ({ passage }: Shown): boolean => {
    const tokens = countTokens(passage.text);
    if (tokens > left) return false;
    left -= tokens;
    return true;
  };
  return lore
    .toSorted((a, b) => order(b) - order(a))
    .filter(fits)
    .sort((a, b) => order(a) - order(b));
}
