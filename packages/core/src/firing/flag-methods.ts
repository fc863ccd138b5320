import { StageflagError } from '../errors.ts';
import { changeFlag, type Expiry, flagList, flagOf } from '../rules/flags.ts';
import { flagChangeMistake, type Owner } from '../scenario/names.ts';
import type { FlagMethods } from '../scenario/script.ts';
import { actingAs, flagOwner, hasFlag, withHolder } from './holder.ts';
import { currentScope, firingFor } from './scope.ts';
import type { Table, View } from './table.ts';

function checkExpiry(expiry: Expiry): void {
  const fits = ([unit, span]: [string, number | undefined]): boolean =>
    (unit === 'messages' || unit === 'seconds') && (span === undefined || (span > 0 && Number.isFinite(span)));
  if (typeof expiry !== 'object' || !Object.entries(expiry).every(fits)) {
    throw new StageflagError('bad_expiry', 'An expiry is { messages } or { seconds }, each a number above 0.');
  }
}

/** Whose flag a change is about. Throws if there is no such flag, or `player` is asked for one of the chat's. */
function checkChange(view: View, change: string, player: string | undefined): Owner {
  const name = flagOf(change);
  const owner = flagOwner(view, name);
  // A hidden flag may be a run-time part's, which is not declared.
  if (name.startsWith('_')) return player === undefined ? owner : 'player';
  const mistake = flagChangeMistake(change, view.table.scenario.names);
  if (mistake) throw new StageflagError('unknown_flag', `Cannot use "${name}": ${mistake}`);
  if (player === undefined || owner === 'player') return owner;
  throw new StageflagError('unknown_flag', `"${name}" is the chat's flag, not a player's. Use it through chat.`);
}

/** The flag methods of the chat, or of one player. */
export function flagMethods(table: Table, player?: string): FlagMethods<string, string> {
  function apply(method: string, changes: () => string[], expiry: Expiry = {}): void {
    const firing = firingFor(table, method);
    if (!firing) return;
    checkExpiry(expiry);
    for (const change of changes()) {
      const view = actingAs(firing, player);
      firing.state = withHolder(view, checkChange(view, change, player), change, ({ flags }) => ({
        flags: changeFlag(flags, change, view.state.now, expiry),
      }));
    }
  }

  return {
    setFlag: (flag, expiry) => apply('setFlag', () => flagList(flag), expiry),
    unsetFlag: (flag) => apply('unsetFlag', () => flagList(flag).map((name) => `!${name}`)),
    setFlags: (...flags) => apply('setFlags', () => flagList(flags.flat())),
    hasFlag(flag: string): boolean {
      const scope = currentScope(table);
      const view = actingAs(scope, player);
      if (!scope.over) checkChange(view, `!${flag}`, player);
      return hasFlag(view, flag);
    },
  };
}
