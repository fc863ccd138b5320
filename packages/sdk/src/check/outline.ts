import { type Condition, evaluate, type Facts, type Flags, findFlag, namesOf, termsOf } from '#core';
import { apply, groupOf, type Machine, type Move } from './machine.ts';

/** What holds in every state of a machine, and the moves that this does not rule out. */
export type Outline = { facts: Facts; moves: Move[] };

/** Follows each group on its own, which is quick at any size, but cannot see how two groups hang together. */
export function outlineOf({ initial, moves, personal, variable }: Machine): Outline {
  // For each group, what it may hold: a member's name, or '' for none.
  const values = new Map<string, Map<string, Flags>>();
  function valuesOf(group: string): Map<string, Flags> {
    const known = values.get(group);
    if (known) return known;
    const first = initial.filter(({ name }) => groupOf(name) === group);
    const found = new Map<string, Flags>([[keyOf(first), first]]);
    if (personal.has(group)) found.set('', []);
    values.set(group, found);
    return found;
  }
  const truths = new Map<string, boolean | undefined>();
  function truthOf(name: string): boolean | undefined {
    if (!truths.has(name)) {
      const seen = [...valuesOf(groupOf(name)).values()].map((flags) => findFlag(flags, name) !== undefined);
      truths.set(name, seen.includes(!seen[0]) ? undefined : seen[0]);
    }
    return truths.get(name);
  }
  function widen({ changes }: Move): void {
    for (const group of new Set(changes.map(groupOf))) {
      const own = changes.filter((change) => groupOf(change) === group);
      const known = valuesOf(group);
      for (const before of [...known.values()]) {
        const after = apply(before, own);
        if (known.has(keyOf(after))) continue;
        known.set(keyOf(after), after);
        for (const { name } of [...before, ...after]) for (const alias of namesOf(name)) truths.delete(alias);
        grown = true;
      }
    }
  }

  const facts = { flag: truthOf, variable };
  const live = new Set<Move>();
  let grown = true;
  while (grown) {
    grown = false;
    for (const move of moves) {
      const fresh = !live.has(move) && evaluate(move.guard, facts) !== false;
      if (fresh) live.add(move);
      // What an unset leaves depends on what was there, so it is tried again as its group grows.
      if (fresh || (live.has(move) && move.changes.some((change) => change.startsWith('!')))) widen(move);
    }
  }
  return { facts, moves: [...live] };
}

export function keyOf(flags: Flags): string {
  return flags
    .map(({ name }) => name)
    .sort()
    .join();
}

/** Whether some variable fails the condition at every value, as in `$hp > 5 && $hp < 3`. */
export function contradictsItself(condition: Condition, facts: Facts): boolean {
  const comparisons = termsOf(condition).filter((term) => term.type === 'compare');
  const literals = comparisons.flatMap(({ right }) => (right.type === 'literal' ? [right.value] : []));
  const marks = [0, ...literals.filter((value) => typeof value === 'number')].sort((a, b) => a - b);
  const between = marks.map((mark, index) => (mark + (marks[index + 1] ?? Infinity)) / 2);
  // The literals part all values into classes that behave alike, and this holds one of each.
  const samples = [...literals, ...marks, ...between, -Infinity, null, true, false, '', {}];
  return comparisons.some(({ left }) =>
    samples.every((value) => {
      const variable: Facts['variable'] = (name) => (name === left.name ? { value } : undefined);
      return evaluate(condition, { flag: facts.flag, variable }) === false;
    }),
  );
}
