import { type Condition, changeFlag, type Facts, type Flags, namesOf, onceFlag, type Part, type Test } from '#core';
import { mayCall, mayChangeVariable } from './code.ts';
import type { Survey } from './survey.ts';

const NOW = { messages: 0, seconds: 0 };
const ALWAYS: Condition = { type: 'all', inner: [] };

/** Something that may happen whenever its guard holds. */
export type Move = { guard: Condition; changes: string[] };

/**
 * A scenario as nothing but flags and the moves that change them. Locks, the stage and the chat's style are flags too,
 * under names that no author can declare. It allows every order of moves, so what it cannot reach, play cannot either.
 */
export type Machine = {
  initial: Flags;
  moves: Move[];
  /** Each part's own move, in order. Those of disabled parts are left out. */
  parts: Map<Part, Move>;
  /** The groups that are kept for each player. */
  personal: Set<string>;
  variable: Facts['variable'];
};

export const unlocked = (part: string): string => `unlocked:${part}`;
export const onStage = (role: string): string => `stage:${role}`;
const STYLE = 'style:';

/** Flags change a group at a time. A flag with no dot is a group of its own. */
export function groupOf(change: string): string {
  return change.replace(/^!|\..*/gs, '');
}

export function apply(flags: Flags, changes: readonly string[]): Flags {
  return changes.reduce((before, change) => changeFlag(before, change, NOW), flags);
}

export function flag(name: string): Condition {
  return { type: 'flag', name, column: 0 };
}

/** A function may say yes at any time. */
export function conditionOf(test: Test | undefined): Condition {
  return typeof test === 'object' ? test.condition : ALWAYS;
}

/** What `offer` asks of a part, but for `match`, which some message may always satisfy. */
function guardOf({ scenario }: Survey, { name, when, role, once, styles }: Part): Condition {
  const inner = [conditionOf(when)];
  if (styles) inner.push({ type: 'any', inner: styles.map((style) => flag(`${STYLE}.${style}`)) });
  if (scenario.locks.has(name)) inner.push(flag(unlocked(name)));
  if (role !== undefined) inner.push(flag(onStage(role)));
  if (once) inner.push({ type: 'not', inner: flag(onceFlag(name)) });
  return { type: 'all', inner };
}

function moveOf(survey: Survey, part: Part): Move {
  const mark = part.once ? [onceFlag(part.name)] : [];
  return { guard: guardOf(survey, part), changes: [...mark, ...part.setFlags, ...part.activates.map(unlocked)] };
}

function everyChange({ scenario }: Survey): string[] {
  return [...scenario.names.flags].flatMap(([name, { settable }]) => (settable ? [name, `!${name}`] : []));
}

/** Code whose source names no flag is taken to make the changes that no rule makes. */
function likelyChanges(survey: Survey): string[] {
  const { parts, writers } = survey;
  const named = writers.flatMap(({ changes }) => changes);
  if (!writers.some(({ anyChange }) => anyChange)) return named;
  const ruled = new Set(parts.flatMap(({ setFlags }) => setFlags));
  const isRuled = (change: string): boolean => namesOf(change).some((name) => ruled.has(name));
  return [...named, ...everyChange(survey).filter((change) => !isRuled(change))];
}

/** With `possible`, any code may change anything. With `likely`, it changes what its source seems to. */
export function machineOf(survey: Survey, code: 'possible' | 'likely'): Machine {
  const { scenario, parts, writers } = survey;
  const free = code === 'possible' && writers.length > 0;
  const opens = free || writers.some(({ source }) => /\bactivates\b/.test(source));
  const casts = free || writers.some((writer) => mayCall(writer, 'setRoleEnabled'));
  const byCode = [
    ...(free ? everyChange(survey) : likelyChanges(survey)),
    ...(opens ? [...scenario.locks.keys()].map(unlocked) : []),
    ...(casts ? scenario.names.roles.map(onStage) : []),
  ];
  // A chat may be started in any style, and then keeps it.
  const styles = [...new Set(parts.flatMap((part) => part.styles ?? []))].map(
    (style): Move => ({ guard: { type: 'not', inner: flag(STYLE) }, changes: [`${STYLE}.${style}`] }),
  );
  const fixed = new Map(
    [...scenario.names.variables]
      .filter(([name]) => !free && !writers.some((writer) => mayChangeVariable(writer, name)))
      .map(([name, { initial }]) => [name, { value: initial }]),
  );
  const cast = scenario.roles.filter((role) => role.onStage).map(({ key }) => onStage(key));
  const personal = [...scenario.names.flags].filter(([, { owner }]) => owner === 'player');
  const own = new Map(parts.filter(({ disabled }) => !disabled).map((part) => [part, moveOf(survey, part)]));
  return {
    parts: own,
    initial: apply([], [...scenario.initialFlags.chat, ...scenario.initialFlags.player, ...cast]),
    moves: [
      ...own.values(),
      ...styles,
      ...[...new Set(byCode)].map((change) => ({ guard: ALWAYS, changes: [change] })),
    ].filter(({ changes }) => changes.length > 0),
    personal: new Set(personal.map(([name]) => groupOf(name))),
    variable: (name) => fixed.get(name),
  };
}
