import { AsyncLocalStorage } from 'node:async_hooks';
import { StageflagError } from '../errors.ts';
import type { EntryDraft } from '../state/entry.ts';
import type { Task } from '../state/task.ts';
import type { Table, View } from './table.ts';

/** What a firing has done so far, besides changing its copy of the state. */
export type Draft = {
  turn: number;
  depth: number;
  /** The command or press behind it. */
  input?: string;
  /** What it sends the host goes ahead of the reply's text. */
  immediate: boolean;
  entries: EntryDraft[];
  /** Stories, and the messages that must wait for them. */
  telling: Task[];
  triggers: Task[];
  refusal?: string;
};

/** Where the code that is running stands. Its `state` is replaced as it changes things. With no draft it may only read. */
export type Scope = View & { name: string; draft?: Draft; over?: boolean };
export type Firing = Scope & { draft: Draft };

const storage = new AsyncLocalStorage<Scope>();
let awaited = 0;
let synchronous: Scope | undefined;

export function within<Result>(scope: Scope, code: () => Result): Result {
  const outer = synchronous;
  synchronous = scope;
  try {
    return code();
  } finally {
    synchronous = outer;
  }
}

/** Lets the `chat` that code closed over find its firing, across any `await`. */
export async function withinAsync<Result>(scope: Scope, code: () => Promise<Result>): Promise<Result> {
  awaited++;
  try {
    return await storage.run(scope, code);
  } finally {
    scope.over = true;
    // Before Node 24, an enabled storage slows every promise in the host's process.
    if (--awaited === 0) storage.disable();
  }
}

export function currentScope(table: Table): Scope {
  const scope = synchronous ?? storage.getStore();
  return scope?.table === table ? scope : { table, state: table.stored(), cue: {}, name: 'script', over: true };
}

export function warnLate({ table, name }: Scope, what: string): void {
  const message = `${what} came after its firing had ended, and was ignored. Is an await missing?`;
  table.logger.warn({ chat: table.id, part: name }, message);
}

function mayWrite(scope: Scope): scope is Firing {
  return scope.draft !== undefined;
}

/** The firing that may make this change. A late change has none, and is logged. */
export function firingFor(table: Table, what: string): Firing | undefined {
  if (table.loading) {
    const remedy =
      "A script runs whenever its chat is loaded, so it only registers. Move this into a 'start' listener.";
    throw new StageflagError('bad_script', `${what} was used at the script's top level. ${remedy}`);
  }
  const scope = currentScope(table);
  if (scope.over) return void warnLate(scope, what);
  if (mayWrite(scope)) return scope;
  const where = 'a condition, a template or a derived set';
  throw new StageflagError('read_only', `${what} was used in ${where}, which may only read.`);
}

/** Makes a method for scripts out of a change to a firing. Called late, it does nothing. */
export function writer<Given extends unknown[], Result>(
  table: Table,
  what: string,
  change: (firing: Firing, ...given: Given) => Result,
): (...given: Given) => Result | undefined {
  return (...given) => {
    const firing = firingFor(table, what);
    return firing && change(firing, ...given);
  };
}
