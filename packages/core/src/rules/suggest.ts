import { distance } from 'fastest-levenshtein';

const LISTED = 8;

/** Two letters that changed places count as two edits, so of equally near names the one with the same letters wins. */
function remoteness(wanted: string, candidate: string): number {
  const letters = (name: string): string => [...name].sort().join('');
  return distance(wanted, candidate) - (letters(wanted) === letters(candidate) ? 0.5 : 0);
}

/** A sentence to follow "no such name": the nearest known one, else a few of those that exist. */
export function suggest(name: string, known: Iterable<string>): string {
  const names = [...known];
  const wanted = name.slice(0, 100).toLowerCase();
  const [nearest] = names
    .map((candidate) => ({ candidate, edits: remoteness(wanted, candidate.toLowerCase()) }))
    .sort((a, b) => a.edits - b.edits);
  if (!nearest) return 'None is declared.';
  if (nearest.edits <= Math.max(2, wanted.length / 2)) return `Did you mean "${nearest.candidate}"?`;
  const others = names.filter((other) => other !== nearest.candidate);
  const listed = [nearest.candidate, ...others].slice(0, LISTED).map((other) => `"${other}"`);
  return `Known: ${listed.join(', ')}${names.length > LISTED ? ' and more' : ''}.`;
}
