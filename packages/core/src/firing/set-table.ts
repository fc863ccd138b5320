import { messageOf, StageflagError } from '../errors.ts';
import type { Script, ScriptChat } from '../scenario/script.ts';
import { scriptChat } from './script-chat.ts';
import type { Table } from './table.ts';

function load(script: Script, chat: ScriptChat): void {
  const result: unknown = script(chat);
  if (!(result instanceof Promise)) return;
  result.catch(() => {});
  throw new Error('A script cannot be async. Await inside its listeners.');
}

/** Sets a scenario up for one chat, and runs its scripts so that they register. */
export function setTable(setting: Omit<Table, 'chat' | 'loading' | 'listeners' | 'derivedSets' | 'faults'>): Table {
  const table: Table = {
    ...setting,
    loading: true,
    listeners: [],
    derivedSets: new Map(),
    faults: new Map(),
    get chat(): ScriptChat {
      return chat;
    },
  };
  const chat = scriptChat(table);
  const { name, scripts } = table.scenario;
  try {
    for (const script of scripts) load(script, chat);
  } catch (cause) {
    throw new StageflagError('bad_script', `The script of "${name}" failed: ${messageOf(cause)}`, { cause });
  }
  table.loading = false;
  return table;
}
