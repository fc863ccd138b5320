import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Keyv, type KeyvOptions } from 'keyv';
import Database from 'libsql';
import { onTestFinished } from 'vitest';

/** A path in a folder that is removed after the test. */
export function scratchFile(name = 'store.db') {
  const folder = mkdtempSync(join(tmpdir(), 'stageflag-store-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, name);
}

/** Holds the write lock of a SQLite file, as another program might. Gives the function that lets go. */
export function lockSqlite(path: string) {
  const db = new Database(path, { timeout: 5000 });
  db.exec('BEGIN IMMEDIATE');
  return () => void db.close();
}

/** Stops a store from `openStore('sqlite:…')` growing, so that SQLite reports a full disk. Gives the remedy. */
export function fillDisk(keyv: Keyv) {
  const limit = (pages: number) => void keyv.store.sqliteFile.db.exec(`PRAGMA store.max_page_count = ${pages}`);
  limit(1);
  return () => limit(2 ** 30);
}

/**
 * The ways in which an adapter fails. Keyv with default options hides the first three.
 * - `throws`: Keyv turns the error into `undefined` or `false`.
 * - `refuses`: reads find nothing, and writes give `false`.
 * - `pretends`: reads find nothing, and writes are acknowledged and lost.
 * - `loses writes`: the same, but reads work.
 * - `hangs`: calls never settle.
 * - `stalls`: calls wait, and take effect at `landStalled()`.
 */
export const faults = ['throws', 'refuses', 'pretends', 'loses writes', 'hangs', 'stalls'] as const;
export type Fault = (typeof faults)[number];

/** A user's own Keyv, with default options, over an adapter that fails on demand. */
export function faultyKeyv({ getMany = true, ...options }: KeyvOptions & { getMany?: boolean } = {}) {
  const data = new Map<string, string>();
  const calls: string[] = [];
  const stalled: (() => void)[] = [];
  let fault: Fault | undefined;
  let remaining = 0;

  async function call<Result>(name: string, work: () => Result, nothing: Result) {
    calls.push(name);
    const now = remaining-- > 0 ? fault : undefined;
    const writing = name === 'set' || name === 'delete';
    if (now === 'throws') throw new Error('connection refused');
    if (now === 'refuses') return writing ? false : nothing;
    if (now === 'pretends' || (now === 'loses writes' && writing)) return nothing;
    if (now === 'hangs') await new Promise(() => {});
    if (now === 'stalls') await new Promise<void>((resolve) => stalled.push(resolve));
    return work();
  }

  const readAll = (keys: string[]) => keys.map((key) => data.get(key));
  const store = {
    get: (key: string) => call('get', () => data.get(key), undefined),
    set: (key: string, value: string) => call('set', () => Boolean(data.set(key, value)), true),
    delete: (key: string) => call('delete', () => data.delete(key), true),
    clear: async () => data.clear(),
    ...(getMany && {
      getMany: (keys: string[]) =>
        call(
          'getMany',
          () => readAll(keys),
          Array.from(keys, () => undefined),
        ),
    }),
  };

  return {
    keyv: new Keyv({ ...options, store }),
    data,
    calls,
    /** Fails the next `times` calls, or all until `recover()`. */
    fail(how: Fault, times = Number.POSITIVE_INFINITY) {
      fault = how;
      remaining = times;
    },
    recover() {
      fault = undefined;
    },
    landStalled() {
      for (const land of stalled.splice(0)) land();
    },
  };
}
