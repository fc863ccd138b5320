import { StageflagError } from '../errors.ts';
import type { Role } from '../scenario/compile-role.ts';
import { noSuch } from '../scenario/names.ts';
import type { EntryBody } from '../state/entry.ts';
import { rolesOnStage } from '../state/state.ts';
import type { Firing } from './scope.ts';
import type { Table, View } from './table.ts';

export function roleOf({ scenario }: Table, key: string): Role {
  const role = scenario.roles.find((one) => one.key === key);
  if (!role) throw new StageflagError('unknown_role', `There is ${noSuch('role', String(key), scenario.names.roles)}`);
  return role;
}

export function checkText({ limits }: Table, text: unknown): string {
  if (typeof text !== 'string') throw new StageflagError('bad_text', `Expected a string, but got ${typeof text}.`);
  if (text.length > limits.textLength)
    throw new StageflagError('too_long', `A text may hold ${limits.textLength} characters.`);
  return text;
}

export function witnessesIn({ table, state }: Pick<View, 'table' | 'state'>): string[] {
  return rolesOnStage(table.scenario, state).map(({ key }) => key);
}

/** Adds an entry to a firing. After a story it waits on the agenda, so that the order holds. Blank ones are left out. */
export function post(firing: Firing, body: EntryBody): void {
  if (!checkText(firing.table, body.text).trim()) return;
  const speaker = body.kind === 'character' ? [body.role] : [];
  const entry = { ...body, witnesses: [...new Set([...witnessesIn(firing), ...speaker])] };
  if (firing.draft.telling.length > 0) firing.draft.telling.push({ do: 'post', entry });
  else firing.draft.entries.push(entry);
}
