import { StageflagError } from '../errors.ts';
import { noSuch } from '../scenario/names.ts';
import { storableParts } from '../scenario/runtime-parts.ts';
import { LIFE_EVENTS, type Listener } from '../scenario/script.ts';
import { firingFor } from './scope.ts';
import type { Table } from './table.ts';

function misused(message: string): StageflagError {
  return new StageflagError('bad_script', message);
}

export function addListener(table: Table, event: string, listener: Listener): void {
  if (!table.loading) {
    if (!firingFor(table, 'chat.addEventListener')) return;
    throw misused("Add listeners at the script's top level. One added later would not survive a restart.");
  }
  if (!/^(action|app):./.test(event) && !LIFE_EVENTS.some((known) => known === event)) {
    throw new StageflagError(
      'unknown_event',
      `There is ${noSuch('event', event, [...LIFE_EVENTS, `action:${event.replace(/^\w+:/, '')}`])}`,
    );
  }
  if (typeof listener !== 'function') throw misused(`The listener for "${event}" is not a function.`);
  table.listeners.push({ event, listener });
}

/** At the script's top level a set is derived whenever it is needed. In a firing it is stored with the chat. */
export function setActions(table: Table, key: string, list: readonly object[] | (() => unknown)): void {
  if (table.loading) {
    table.derivedSets.set(key, typeof list === 'function' ? list : () => list);
    return;
  }
  const firing = firingFor(table, 'chat.setActions');
  if (!firing) return;
  if (typeof list === 'function') {
    throw misused("A derived set is registered at the script's top level, not in a firing. Pass a list here.");
  }
  const parts = storableParts(list, table.scenario);
  const others = firing.state.actionSets.filter((set) => set.key !== key);
  // An empty list is kept if it hides a derived set.
  const kept = parts.length > 0 || table.derivedSets.has(key);
  firing.state = { ...firing.state, actionSets: kept ? [...others, { key, parts }] : others };
}
