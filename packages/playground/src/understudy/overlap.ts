import { fold } from '#core';

const SMALL_WORDS = new Set(
  `a about after all also an and any are as ask asked asks at back be been but by can char character could do does for from
  get give go had has have he her here him his how i if in is it its just let like make many may me more much my no not now of
  on one or our out over player please say says she should so some someone something take tell that the their them then there
  they this to too up us use user very want wants was we what when where which who why will with would you your`.split(
    /\s+/,
  ),
);

const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

/** Brings "rolls", "rolled" and "rolling" together. It need not give a real word. */
function stem(word: string): string {
  return word.replace(/(?<=.{3})(ing|ed|es|(?<!s)s|e|ly)$/, '').replace(/(?<=..)(.)\1$/, '$1');
}

/** The words that carry a text's meaning. */
export function keywords(text: string): Set<string> {
  const words = [...segmenter.segment(fold(text).replace(/_|['’]s\b/g, ' '))].filter((part) => part.isWordLike);
  return new Set(
    words
      .map(({ segment }) => segment)
      .filter((word) => !SMALL_WORDS.has(word) && !/^\d+$/.test(word))
      .map(stem),
  );
}

/**
 * The candidate that shares most words with the cue, if any shares one. A word of its name counts double, and a word that
 * several have counts for less. `names` are people's, which say nothing of what is meant.
 */
export function bestMatch<Candidate extends { name: string; description: string }>(
  cue: string,
  candidates: Candidate[],
  names: string[],
): Candidate | undefined {
  const people = keywords(names.join(' '));
  const said = [...keywords(cue)].filter((word) => !people.has(word));
  const read = candidates.map((candidate) => ({
    candidate,
    name: keywords(candidate.name),
    all: keywords(`${candidate.name} ${candidate.description}`),
  }));
  const rarity = (word: string): number => 1 / read.filter(({ all }) => all.has(word)).length;
  const scored = read.map(({ candidate, name, all }) => ({
    candidate,
    score: said.filter((word) => all.has(word)).reduce((sum, word) => sum + rarity(word) * (name.has(word) ? 2 : 1), 0),
  }));
  return scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)[0]?.candidate;
}
