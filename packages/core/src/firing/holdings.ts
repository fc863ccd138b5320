import { isDeepStrictEqual } from 'node:util';
import { StageflagError } from '../errors.ts';
import { changeFlag, type Expiry, findFlag, flagList, onceFlag } from '../rules/flags.ts';
import { deepFreeze, own } from '../rules/json.ts';
import { flagChangeMistake, type Owner } from '../scenario/names.ts';
import type { Part } from '../scenario/part.ts';
import type { FlagMethods } from '../scenario/script.ts';
import { type Holder, playerIn, type State, withHoldings } from '../state/state.ts';
import { checkVariable, unknownVariable } from '../state/variables.ts';
import { currentScope, type Firing, firingFor, type Scope, warnLate } from './scope.ts';
import type { Table, View } from './table.ts';

/** The chat, or else `player`, who is the acting one by default. Missing if there is no such player. */
export function holderOf(view: View, owner: Owner, player = view.cue.player): Holder | undefined {
  if (owner === 'chat') return view.state;
  if (view.everyone && player === undefined) view.everyone.asked = true;
  return playerIn(view.state, player);
}

/** The hidden flags of run-time parts are not declared, so they belong to whoever has them. */
export function flagOwner(view: View, name: string, player = view.cue.player): Owner {
  const declared = view.table.scenario.names.flags.get(name);
  return declared?.owner ?? (findFlag(playerIn(view.state, player)?.flags ?? [], name) ? 'player' : 'chat');
}

export function hasFlag(view: View, name: string, player?: string): boolean {
  const holder = holderOf(view, flagOwner(view, name, player), player);
  return holder !== undefined && findFlag(holder.flags, name) !== undefined;
}

export function variableOf(view: View, name: string, player?: string): unknown {
  const declared = view.table.scenario.names.variables.get(name);
  const holder = declared && holderOf(view, declared.owner, player);
  return holder ? own(holder.variables, name) : declared?.initial;
}

export function changeHolder(
  scope: View,
  owner: Owner,
  name: string,
  change: (holder: Holder) => Partial<Holder>,
  player = scope.cue.player,
): void {
  const holder = holderOf(scope, owner, player);
  if (!holder) {
    throw new StageflagError(
      'no_player',
      `"${name}" is kept per player, and no player is acting. Change it through chat.player(id).`,
    );
  }
  scope.state = withHoldings(scope.state, owner === 'player' ? player : undefined, change(holder));
}

export function markOnce(view: View, { name, once }: Part): State {
  const marked = { ...view };
  changeHolder(marked, once === 'player' ? 'player' : 'chat', name, ({ flags }) => ({
    flags: changeFlag(flags, onceFlag(name), view.state.now),
  }));
  return marked.state;
}

function checkFlag(view: View, change: string, player: string | undefined): Owner {
  const name = change.replace(/^!/, '');
  const hidden = name.startsWith('_');
  const mistake = hidden ? undefined : flagChangeMistake(change, view.table.scenario.names);
  if (mistake) throw new StageflagError('unknown_flag', `Cannot use "${name}": ${mistake}`);
  const owner = flagOwner(view, name, player);
  if (player === undefined || owner === 'player' || hidden) return player === undefined ? owner : 'player';
  throw new StageflagError('unknown_flag', `"${name}" is the chat's flag, not a player's. Use it through chat.`);
}

/** The flag methods of the chat, or of one player. */
export function flagMethods(table: Table, player?: string): FlagMethods<string, string> {
  function apply(what: string, list: readonly string[], expiry?: Expiry): void {
    const firing = firingFor(table, what);
    if (!firing) return;
    const spans = Object.entries(expiry ?? {}).filter(([, span]) => span !== undefined);
    if (!spans.every(([unit, span]) => ['messages', 'seconds'].includes(unit) && span > 0 && Number.isFinite(span))) {
      throw new StageflagError('bad_expiry', 'An expiry is { messages } or { seconds }, each a number above 0.');
    }
    for (const change of flagList(list)) {
      const owner = checkFlag(firing, change, player);
      changeHolder(
        firing,
        owner,
        change,
        ({ flags }) => ({ flags: changeFlag(flags, change, firing.state.now, expiry) }),
        player,
      );
    }
  }
  return {
    setFlag: (flag, expiry) => apply('setFlag', [flag], expiry),
    unsetFlag: (flag) => apply('unsetFlag', [`!${flag}`]),
    setFlags: (...flags) => apply('setFlags', flags.flat()),
    hasFlag(flag: string): boolean {
      const scope = currentScope(table);
      if (!scope.over) checkFlag(scope, `!${flag}`, player);
      return hasFlag(scope, flag, player);
    },
  };
}

/** A firing gets its own copy of a holder's variables the first time that it touches one. */
function thaw(firing: Firing, owner: Owner, name: string, player: string | undefined): Record<string, unknown> {
  let copy: Record<string, unknown> = {};
  const unfreeze = ({ variables }: Holder): Partial<Holder> => {
    copy = Object.isFrozen(variables) ? structuredClone(variables) : variables;
    return { variables: copy };
  };
  changeHolder(firing, owner, `$${name}`, unfreeze, player);
  return copy;
}

/** Late code gets a copy, so that changing it in place neither throws nor counts. */
function throwawayCopy(scope: Scope, name: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const copy = JSON.parse(JSON.stringify(value));
  queueMicrotask(() => isDeepStrictEqual(copy, value) || warnLate(scope, `A change to $${name}`));
  return copy;
}

/** The `variables` of the chat, or of one player. It always stands for the firing that is running. */
export function variablesObject(table: Table, player?: string): Record<string, unknown> {
  const declared = [...table.scenario.names.variables].filter(
    ([, { owner }]) => player === undefined || owner === 'player',
  );
  // The trap is on the prototype, as structuredClone refuses a Proxy itself.
  const misspelt = new Proxy(
    {},
    {
      set(_target: object, name: string): boolean {
        if (!firingFor(table, `A change to $${name}`)) return true;
        throw unknownVariable(
          name,
          declared.map(([known]) => known),
        );
      },
    },
  );
  const properties = declared.map(([name, { owner }]): [string, PropertyDescriptor] => [
    name,
    {
      enumerable: true,
      get(): unknown {
        const scope = currentScope(table);
        const value = variableOf(scope, name, player);
        if (scope.over) return throwawayCopy(scope, name, value);
        const changeable = scope.draft && typeof value === 'object' && holderOf(scope, owner, player);
        return changeable ? thaw(scope as Firing, owner, name, player)[name] : value;
      },
      set(value: unknown): void {
        const firing = firingFor(table, `A change to $${name}`);
        if (firing) thaw(firing, owner, name, player)[name] = value;
      },
    },
  ]);
  return Object.create(misspelt, Object.fromEntries(properties));
}

/** Checks what a firing changed against the schemas, and freezes copies that its code can no longer reach. */
export function sealVariables({ table, state }: Firing, before: State): State {
  function seal<Kind extends Holder>(holder: Kind, earlier: Holder | undefined): Kind {
    if (Object.isFrozen(holder.variables)) return holder;
    const checked = Object.entries(holder.variables).map(([name, value]) => {
      const was = earlier && own(earlier.variables, name);
      return [name, isDeepStrictEqual(value, was) ? was : checkVariable(table.scenario, name, value)];
    });
    if (JSON.stringify(checked).length > table.limits.variablesLength) {
      throw new StageflagError('too_long', `Variables may hold ${table.limits.variablesLength} characters of JSON.`);
    }
    return { ...holder, variables: deepFreeze(Object.fromEntries(checked)) };
  }
  const untouched = state.players === before.players;
  return {
    ...seal(state, before),
    players: untouched ? state.players : state.players.map((one) => seal(one, playerIn(before, one.id))),
  };
}
