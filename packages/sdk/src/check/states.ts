import { type Condition, evaluate, type Facts, type Flags, findFlag, termsOf } from '#core';
import { apply, groupOf, type Machine, type Move } from './machine.ts';
import { keyOf, type Outline } from './outline.ts';

/** Work that may still be done, in about the cost of one condition. Counting steps makes every run agree. */
export type Effort = { left: number };

/** A machine that follows only some groups. The others read as its outline has them, which is mostly "unknown". */
export type Slice = { machine: Machine; outline: Outline; groups: Set<string> };

export function groupsIn(condition: Condition): string[] {
  return termsOf(condition).flatMap((term) => (term.type === 'flag' ? groupOf(term.name) : []));
}

export function factsIn({ outline, groups }: Slice, flags: Flags): Facts {
  return {
    flag: (name) => findFlag(flags, name) !== undefined || (!groups.has(groupOf(name)) && outline.facts.flag(name)),
    variable: outline.facts.variable,
  };
}

export function within({ groups }: Slice, { guard, changes }: Move): Move {
  return { guard, changes: changes.filter((change) => groups.has(groupOf(change))) };
}

/**
 * Every state of a slice, nearest first, until the effort is spent.
 *
 * A state is the chat's flags and the acting player's. Any player may act next, or nobody, so whatever one player
 * may come to hold is paired with whatever the chat may.
 */
export function* statesOf(slice: Slice, effort: Effort): Generator<Flags> {
  const { machine, outline, groups } = slice;
  const moves = outline.moves.map((move) => within(slice, move)).filter(({ changes }) => changes.length > 0);
  const chat = new Map<string, Flags>();
  const player = new Map<string, Flags>([['', []]]);
  const queue: [Flags, Flags][] = [];
  function add(half: Flags, seen: Map<string, Flags>, others: Map<string, Flags>): void {
    const key = keyOf(half);
    if (seen.has(key)) return;
    seen.set(key, half);
    effort.left -= others.size;
    for (const other of others.values()) queue.push([half, other]);
  }
  function reach(flags: Flags): void {
    effort.left -= 4 + flags.length;
    const personal = flags.filter(({ name }) => machine.personal.has(groupOf(name)));
    add(personal, player, chat);
    add(personal.length > 0 ? flags.filter((one) => !personal.includes(one)) : flags, chat, player);
  }

  effort.left -= outline.moves.length;
  reach(machine.initial.filter(({ name }) => groups.has(groupOf(name))));
  for (const halves of queue) {
    if (effort.left <= 0) return;
    const flags = halves.flat();
    yield flags;
    const facts = factsIn(slice, flags);
    effort.left -= moves.length + flags.length;
    for (const { guard, changes } of moves) if (evaluate(guard, facts) !== false) reach(apply(flags, changes));
  }
}
