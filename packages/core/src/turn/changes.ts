import { own } from '../rules/json.ts';
import { type Holder, playerIn, type State } from '../state/state.ts';

function holderChanges(before: Holder, after: Holder): string[] {
  if (before.flags === after.flags && before.variables === after.variables) return [];
  const [had, has] = [new Set(before.flags), new Set(after.flags.map(({ name }) => name))];
  const flags = [
    ...before.flags.filter(({ name }) => !has.has(name)).map(({ name }) => `!${name}`),
    ...after.flags.filter((flag) => !had.has(flag)).map(({ name }) => name),
  ];
  const variables = Object.entries(after.variables).filter(([name, value]) => value !== own(before.variables, name));
  return [...flags, ...variables.map(([name, value]) => `$${name} = ${JSON.stringify(value)?.slice(0, 200)}`)];
}

/** What a firing did to flags and variables, as the inspector lists it. */
export function changesBetween(before: State, after: State): string[] {
  const players = before.players === after.players ? [] : after.players;
  return [
    ...holderChanges(before, after),
    ...players.flatMap((player) =>
      holderChanges(playerIn(before, player.id) ?? player, player).map((change) => `${player.name}: ${change}`),
    ),
  ];
}
