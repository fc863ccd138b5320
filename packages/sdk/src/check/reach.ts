import { type Condition, evaluate, type Facts, findFlag } from '#core';
import { apply, groupOf, type Machine } from './machine.ts';
import { contradictsItself, type Outline, outlineOf } from './outline.ts';
import { type Effort, factsIn, groupsIn, type Slice, statesOf } from './states.ts';

const WALK_EFFORT = 400_000;
const WALK_STEPS_PER_MOVE = 30;
const WHOLE_EFFORT = 400_000;
const SEARCH_EFFORT = 1_000_000;

/** The goals that hold in no state, and those that the search could not settle. All others can hold. */
type Reach = { never: Set<Condition>; unsettled: Set<Condition>; outline: Outline };

/** Plays the least-tried move again and again, and strikes off each goal that it meets. That settles most of them. */
function walk({ initial, variable }: Machine, { moves }: Outline, open: Set<Condition>): void {
  const tries = moves.map((move) => ({ move, count: 0 }));
  let flags = initial;
  for (
    let [step, left] = [1, WALK_EFFORT];
    open.size > 0 && left > 0 && step <= WALK_STEPS_PER_MOVE * moves.length;
    step++
  ) {
    const facts: Facts = { flag: (name) => findFlag(flags, name) !== undefined, variable };
    for (const goal of open) if (evaluate(goal, facts) !== false) open.delete(goal);
    left -= 1 + open.size + flags.length + moves.length / 4;
    const next = tries
      .sort((a, b) => a.count - b.count)
      .find(({ move }) => left-- > 0 && evaluate(move.guard, facts) !== false);
    if (next) next.count++;
    else if (flags === initial) return;
    // Some moves shut doors, so it starts afresh now and then.
    flags = next && step % (3 * moves.length) > 0 ? apply(flags, next.move.changes) : initial;
  }
}

/** Gives the groups that some goals read, then those that decide whether these change, and so on outwards. */
function bearingOn({ moves }: Outline): (goals: Condition[]) => string[] {
  const found = new Map<string, Set<string>>();
  for (const { guard, changes } of moves) {
    const read = groupsIn(guard);
    for (const group of changes.map(groupOf)) found.set(group, new Set([...(found.get(group) ?? []), ...read]));
  }
  return (goals) => {
    const bearing = new Set(goals.flatMap(groupsIn));
    for (const group of bearing) for (const other of found.get(group) ?? []) bearing.add(other);
    return [...bearing];
  };
}

/** Strikes off the goals that hold in some state of the slice, and says whether it got through all of those. */
function exhaust(slice: Slice, open: Set<Condition>, effort: Effort): boolean {
  for (const flags of statesOf(slice, effort)) {
    const facts = factsIn(slice, flags);
    effort.left -= open.size;
    for (const goal of open) if (evaluate(goal, facts) !== false) open.delete(goal);
    if (open.size === 0) break;
  }
  return effort.left > 0;
}

/**
 * Whether a goal can hold, or `undefined` if the effort ran out. It follows the goal's own groups, then more and more
 * of those that bear on them. A no is final at any size, and a yes once all of them are followed.
 */
function search(
  goal: Condition,
  bearing: string[],
  machine: Machine,
  outline: Outline,
  effort: Effort,
): boolean | undefined {
  for (let size = new Set(groupsIn(goal)).size; ; size += Math.ceil(size / 2)) {
    const slice = { machine, outline, groups: new Set(bearing.slice(0, size)) };
    const open = new Set([goal]);
    const finished = exhaust(slice, open, effort);
    if (open.size > 0) return finished ? false : undefined;
    if (size >= bearing.length) return true;
  }
}

export function reachOf(machine: Machine, goals: Condition[]): Reach {
  let outline = outlineOf(machine);
  const never = new Set<Condition>();
  const open = new Set(goals);
  function ruleOut(): void {
    for (const goal of open) {
      if (evaluate(goal, outline.facts) !== false && !contradictsItself(goal, outline.facts)) continue;
      open.delete(goal);
      never.add(goal);
    }
  }
  /** A move that can never happen may have been the only way to others. */
  function dropDeadMoves(): void {
    for (let before = -1; before !== never.size; ruleOut()) {
      before = never.size;
      outline = outlineOf({ ...machine, moves: outline.moves.filter(({ guard }) => !never.has(guard)) });
    }
  }

  ruleOut();
  dropDeadMoves();
  walk(machine, outline, open);
  const bearing = bearingOn(outline);
  if (exhaust({ machine, outline, groups: new Set(bearing([...open])) }, open, { left: WHOLE_EFFORT })) {
    for (const goal of open) never.add(goal);
    open.clear();
  }
  let left = SEARCH_EFFORT;
  // The second round gives what the easy goals left over to the hard ones.
  for (const portion of [0.5, 1]) {
    let waiting = open.size;
    for (const goal of open) {
      const share = (left * portion) / waiting--;
      const effort = { left: share };
      const holds = search(goal, bearing([goal]), machine, outline, effort);
      left -= share - effort.left;
      if (holds !== undefined) open.delete(goal);
      if (holds === false) never.add(goal);
    }
    dropDeadMoves();
  }
  return { never, unsettled: open, outline };
}
