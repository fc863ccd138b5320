import { messageOf, StageflagError } from '../errors.ts';
import { scriptChat } from './script-chat.ts';
import type { Table } from './table.ts';

/** Sets a scenario up for one chat, and runs its scripts so that they register. */
export function setTable(setting: Omit<Table, 'chat' | 'loading' | 'listeners' | 'derivedSets'>): Table {
  const table = { ...setting, loading: true, listeners: [], derivedSets: new Map() } as unknown as Table;
  table.chat = scriptChat(table);
  try {
    for (const script of table.scenario.scripts) {
      const result: unknown = script(table.chat);
      if (!(result instanceof Promise)) continue;
      result.catch(() => {});
      throw new Error('A script cannot be async. Await inside its listeners.');
    }
  } catch (cause) {
    throw new StageflagError('bad_script', `The script of "${table.scenario.name}" failed: ${messageOf(cause)}`, {
      cause,
    });
  }
  table.loading = false;
  return table;
}
