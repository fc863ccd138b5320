import { isDeepStrictEqual } from 'node:util';
import { StageflagError } from '../errors.ts';
import { copyAsJson, deepFreeze, own } from '../rules/json.ts';
import { noSuch, type Owner } from '../scenario/names.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { Holder, State } from './state.ts';

export function unknownVariable(name: string, known: Iterable<string>): StageflagError {
  return new StageflagError('unknown_variable', `There is ${noSuch('variable', name, known)}`);
}

/** The value as it will be stored. Throws if it is not JSON, or fails its schema. */
export function checkVariable(scenario: Scenario, name: string, value: unknown): unknown {
  const declared = scenario.names.variables.get(name);
  if (!declared) throw unknownVariable(name, scenario.names.variables.keys());
  const result = declared.schema.safeParse(copyAsJson(value, `$${name}`));
  if (result.success) return copyAsJson(result.data, `$${name}`);
  const issues = result.error.issues.map(({ path, message }) => `${[`$${name}`, ...path].join('.')}: ${message}`);
  throw new StageflagError('bad_variable', `${issues.join('; ')}.`);
}

/** Fits a stored state to the scenario as it is today. No stored value is lost: what no longer fits is set aside. */
export function reconcile(state: State, scenario: Scenario): State {
  const setAside = [...state.setAside];

  function fit<Kind extends Holder>(holder: Kind, owner: Owner, player?: string): Kind {
    const variables = { ...holder.variables };
    for (const [name, declared] of scenario.names.variables) {
      if (declared.owner !== owner) continue;
      const value = own(variables, name);
      const result = declared.schema.safeParse(value);
      variables[name] = result.success ? result.data : declared.initial;
      if (value !== undefined && !isDeepStrictEqual(value, variables[name]))
        setAside.push({ variable: name, player, value });
    }
    return { ...holder, variables: deepFreeze(variables) };
  }

  return { ...fit(state, 'chat'), players: state.players.map((player) => fit(player, 'player', player.id)), setAside };
}
