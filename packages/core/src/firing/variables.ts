import { isDeepStrictEqual } from 'node:util';
import { StageflagError } from '../errors.ts';
import { deepFreeze, own } from '../rules/json.ts';
import type { Owner } from '../scenario/names.ts';
import { type Holder, playerIn, type State } from '../state/state.ts';
import { checkVariable, unknownVariable } from '../state/variables.ts';
import { actingAs, holderOf, variableOf, withHolder } from './holder.ts';
import { currentScope, firingFor, type Scope, warnLate } from './scope.ts';
import type { Table, View } from './table.ts';

// Stored variables are frozen. A firing thaws a copy of those that it touches, and seals them again as it ends.

type Slot = { name: string; owner: Owner; player: string | undefined };

/** The firing's own copy of the variables that this one is among. */
function thaw(firing: Scope, { name, owner, player }: Slot): Record<string, unknown> {
  const view = actingAs(firing, player);
  const held = holderOf(view, owner)?.variables;
  if (held && !Object.isFrozen(held)) return held;
  const variables = structuredClone(held ?? {});
  firing.state = withHolder(view, owner, `$${name}`, () => ({ variables }));
  return variables;
}

/** Late code gets a copy, so that changing it in place neither throws nor counts. */
function throwawayCopy(scope: Scope, name: string, value: object): unknown {
  const copy = JSON.parse(JSON.stringify(value));
  queueMicrotask(() => isDeepStrictEqual(copy, value) || warnLate(scope, `A change to $${name}`));
  return copy;
}

function read(table: Table, slot: Slot): unknown {
  const scope = currentScope(table);
  const view = actingAs(scope, slot.player);
  const value = variableOf(view, slot.name);
  if (typeof value !== 'object' || value === null) return value;
  if (scope.over) return throwawayCopy(scope, slot.name, value);
  return scope.draft && holderOf(view, slot.owner) ? thaw(scope, slot)[slot.name] : value;
}

function write(table: Table, slot: Slot, value: unknown): void {
  const firing = firingFor(table, `A change to $${slot.name}`);
  if (firing) thaw(firing, slot)[slot.name] = value;
}

/** The `variables` of the chat, or of one player. It always stands for the firing that is running. */
export function variablesObject(table: Table, player?: string): Record<string, unknown> {
  const slots = [...table.scenario.names.variables]
    .map(([name, { owner }]): Slot => ({ name, owner, player }))
    .filter(({ owner }) => player === undefined || owner === 'player');
  const properties = slots.map((slot): [string, PropertyDescriptor] => [
    slot.name,
    { enumerable: true, get: () => read(table, slot), set: (value) => write(table, slot, value) },
  ]);
  function refuseMisspelt(_target: object, name: string): boolean {
    const known = slots.map((slot) => slot.name);
    if (firingFor(table, `A change to $${name}`)) throw unknownVariable(name, known);
    return true;
  }
  // The trap is on the prototype, as structuredClone refuses a Proxy itself.
  return Object.create(new Proxy({}, { set: refuseMisspelt }), Object.fromEntries(properties));
}

function seal<Kind extends Holder>({ scenario, limits }: Table, holder: Kind, before: Holder | undefined): Kind {
  if (Object.isFrozen(holder.variables)) return holder;
  const checked = Object.entries(holder.variables).map(([name, value]) => {
    const was = before && own(before.variables, name);
    return [name, isDeepStrictEqual(value, was) ? was : checkVariable(scenario, name, value)];
  });
  if (JSON.stringify(checked).length > limits.variablesLength) {
    throw new StageflagError('too_long', `Variables may hold ${limits.variablesLength} characters of JSON.`);
  }
  return { ...holder, variables: deepFreeze(Object.fromEntries(checked)) };
}

/** Checks what a firing changed against the schemas, and freezes copies that its code can no longer reach. */
export function sealVariables({ table, state }: View, before: State): State {
  const sealed = seal(table, state, before);
  if (state.players === before.players) return sealed;
  return { ...sealed, players: state.players.map((player) => seal(table, player, playerIn(before, player.id))) };
}
