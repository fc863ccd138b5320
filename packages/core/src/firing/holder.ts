import { StageflagError } from '../errors.ts';
import { findFlag } from '../rules/flags.ts';
import { own } from '../rules/json.ts';
import type { Owner } from '../scenario/names.ts';
import { type Holder, playerIn, type State, withHoldings } from '../state/state.ts';
import type { View } from './table.ts';

/** The same moment with `player`, if given, as the acting one. */
export function actingAs(view: View, player: string | undefined): View {
  return player === undefined ? view : { ...view, cue: { ...view.cue, player } };
}

/** The chat, or else the acting player, if there is one. */
export function holderOf({ state, cue, everyone }: View, owner: Owner): Holder | undefined {
  if (owner === 'chat') return state;
  if (everyone && cue.player === undefined) everyone.asked = true;
  return playerIn(state, cue.player);
}

/** The state with a change to what the chat or the acting player holds. `name` is for the error if nobody acts. */
export function withHolder(view: View, owner: Owner, name: string, change: (holder: Holder) => Partial<Holder>): State {
  const holder = holderOf(view, owner);
  if (!holder) {
    const remedy = 'Change it through chat.player(id).';
    throw new StageflagError('no_player', `"${name}" is kept per player, and no player is acting. ${remedy}`);
  }
  return withHoldings(view.state, owner === 'player' ? view.cue.player : undefined, change(holder));
}

/** The hidden flags of run-time parts are not declared, so they belong to whoever has them. */
export function flagOwner({ table, state, cue }: View, name: string): Owner {
  const declared = table.scenario.names.flags.get(name);
  return declared?.owner ?? (findFlag(playerIn(state, cue.player)?.flags ?? [], name) ? 'player' : 'chat');
}

export function hasFlag(view: View, name: string, owner = flagOwner(view, name)): boolean {
  const holder = holderOf(view, owner);
  return holder !== undefined && findFlag(holder.flags, name) !== undefined;
}

export function variableOf(view: View, name: string): unknown {
  const declared = view.table.scenario.names.variables.get(name);
  const holder = declared && holderOf(view, declared.owner);
  return holder ? own(holder.variables, name) : declared?.initial;
}
