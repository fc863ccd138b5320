import type { Json } from '../rules/json.ts';
import type { Part } from '../scenario/part.ts';
import { compileRuntimeParts } from '../scenario/runtime-parts.ts';
import { locksOf } from '../scenario/scenario.ts';
import { orLogged, peek } from './read.ts';
import type { Table, View } from './table.ts';

type RuntimeParts = { parts: Map<string, Part>; locks: Map<string, string[]> };

const NONE: RuntimeParts = { parts: new Map(), locks: new Map() };
const storedSets = new WeakMap<Json[], Part[]>();
const latest = new WeakMap<Table, RuntimeParts & { inputs: unknown[] }>();

function storedSet(view: View, key: string, list: Json[]): Part[] {
  const parts = storedSets.get(list) ?? orLogged(view, key, [], () => compileRuntimeParts(list, view.table.scenario));
  storedSets.set(list, parts);
  return parts;
}

/** A set that was stored under a key replaces the one derived under it. */
function resolve(view: View): RuntimeParts {
  const { table, state } = view;
  const derived = [...table.derivedSets]
    .filter(([key]) => !state.actionSets.some((set) => set.key === key))
    .flatMap(([key, derive]) =>
      orLogged(view, key, [], () => compileRuntimeParts(peek(view, key, derive), table.scenario)),
    );
  const all = [...state.actionSets.flatMap(({ key, parts }) => storedSet(view, key, parts)), ...derived];
  const parts = new Map(all.map((part) => [part.name, part]));
  if (parts.size < all.length)
    table.logger.error({ chat: table.id }, 'Two sets of run-time parts use the same name. The later one counts.');
  return { parts, locks: locksOf(all) };
}

/** Derived afresh only when something that a script can read has changed. */
function runtimeParts(view: View): RuntimeParts {
  const { table, state, cue } = view;
  if (table.derivedSets.size === 0 && state.actionSets.length === 0) return NONE;
  // A firing changes its variables in place, so the same objects may hold new values.
  const changing = [state, ...state.players].some(({ variables }) => !Object.isFrozen(variables));
  if (changing) return resolve(view);
  const { flags, variables, players, stage, actionSets, now } = state;
  const inputs = [flags, variables, players, stage, actionSets, now.messages, Math.floor(now.seconds), cue.player];
  const known = latest.get(table);
  if (known?.inputs.every((input, index) => input === inputs[index])) return known;
  const fresh = { ...resolve(view), inputs };
  latest.set(table, fresh);
  return fresh;
}

/** The declared parts, then those made at run time. */
export function allParts(view: View): Part[] {
  return [...view.table.scenario.parts.values(), ...runtimeParts(view).parts.values()];
}

export function findPart(view: View, name: string): Part | undefined {
  return view.table.scenario.parts.get(name) ?? runtimeParts(view).parts.get(name);
}

/** The parts that would unlock this one, if it starts locked. */
export function locksOn(view: View, part: Part): string[] | undefined {
  return (
    view.table.scenario.locks.get(part.name) ?? (part.runtime ? runtimeParts(view).locks.get(part.name) : undefined)
  );
}
