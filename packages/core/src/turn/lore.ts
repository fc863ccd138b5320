import type { Passage } from '../model/prompt/prompts.ts';
import { countTokens, findWord, fold } from '../rules/words.ts';
import type { Offer } from '../scenario/offer.ts';
import type { Key, Lore, Part } from '../scenario/part.ts';
import type { Entry } from '../state/entry.ts';

/** Judges lore by its keys, against the newest of `heard`. */
export function keyFinder(heard: readonly Entry[]): (lore: Lore) => Offer {
  const scans = new Map<number, { text: string; folded: string }>();
  return ({ keys, secondaryKeys, scanDepth }) => {
    if (keys.length === 0) return { offered: true };
    let scan = scans.get(scanDepth);
    if (!scan) {
      const text = heard
        .slice(-scanDepth)
        .map((entry) => entry.text)
        .join('\n');
      scan = { text, folded: fold(text) };
      scans.set(scanDepth, scan);
    }
    const { text, folded } = scan;
    const occurs = (key: Key): boolean => (typeof key === 'string' ? findWord(folded, key) >= 0 : key.test(text));
    const missing = [keys, secondaryKeys].find((list) => list.length > 0 && !list.some(occurs));
    if (!missing) return { offered: true };
    return {
      offered: false,
      reason: 'keys',
      needs: missing.map((key) => (typeof key === 'string' ? `"${key}"` : `/${key.source}/`)).join(' or '),
    };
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
