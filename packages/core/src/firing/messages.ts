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

/** The roles on stage. A `speaker` hears itself, also from off stage. */
export function witnessesIn({ table, state }: Pick<View, 'table' | 'state'>, speaker?: string): string[] {
  const onStage = rolesOnStage(table.scenario, state).map(({ key }) => key);
  return speaker === undefined || onStage.includes(speaker) ? onStage : [...onStage, speaker];
}

/** Adds an entry to a firing, and says false if it was blank. After a story it waits on the agenda, to keep the order. */
export function post(firing: Firing, body: EntryBody): boolean {
  const { table, draft } = firing;
  if (!checkText(table, body.text).trim()) return false;
  const entry = { ...body, witnesses: witnessesIn(firing, body.kind === 'character' ? body.role : undefined) };
  if (draft.telling.length > 0) draft.telling.push({ do: 'post', entry });
  else draft.entries.push(entry);
  return true;
}
