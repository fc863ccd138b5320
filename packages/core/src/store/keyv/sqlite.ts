import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import type { KeyvStoreAdapter, StoredData } from 'keyv';
import { StageflagError } from '../../errors.ts';
import { openFile, type SqliteFile } from './sqlite-file.ts';

const SCRUB_MS = 5000;
const SHORTEST_REST_MS = 5;

export type SqliteAdapter = Omit<KeyvStoreAdapter, 'on'> & { sqliteFile: SqliteFile; throwOnErrors: true };

/** A Keyv adapter whose writes are on the disk when they resolve. Those of one tick share a transaction. */
export function sqliteAdapter(path: string): SqliteAdapter {
  const file = openFile(path);
  const { db } = file;
  const select = db.prepare('SELECT value FROM store.records WHERE key = ?').raw();
  const upsert = db.prepare(
    'INSERT INTO store.records (key, value) VALUES (?, ?) ON CONFLICT DO UPDATE SET value = excluded.value',
  );
  const erase = db.prepare('DELETE FROM store.records WHERE key = ?');
  const eraseUnder = db.prepare('DELETE FROM store.records WHERE instr(key, ?) = 1');
  const checkpoint = db.prepare('PRAGMA store.wal_checkpoint(TRUNCATE)').raw();

  let batch: { changes: (() => void)[]; committed: Promise<void> } | undefined;
  let restUntil = 0;
  let closing: Promise<void> | undefined;
  // A process that was killed may have left erased text in the log.
  let scrubDue = true;
  const scrubber = setInterval(scrub, SCRUB_MS).unref();

  /** Deleted and overwritten text stays in the write-ahead log until the log is emptied. */
  function scrub(): void {
    try {
      if (scrubDue) scrubDue = (checkpoint.get() as [busy: number])[0] !== 0;
    } catch {
      // Still due. Whatever ails the disk is reported by the next write.
    }
  }

  async function commitSoon(changes: readonly (() => void)[]): Promise<void> {
    // Resting as long as the last commit took leaves half of the event loop free, however slow the disk.
    const rest = restUntil - performance.now();
    await (rest >= SHORTEST_REST_MS ? sleep(rest) : setImmediate());
    batch = undefined;
    const began = performance.now();
    try {
      db.exec('BEGIN IMMEDIATE');
      for (const change of changes) change();
      db.exec('COMMIT');
      scrubDue = true;
    } finally {
      // After some failures, such as a full disk, SQLite has rolled back already.
      if (db.inTransaction) db.exec('ROLLBACK');
      restUntil = 2 * performance.now() - began;
    }
  }

  /** Resolves to whether any row changed. */
  async function run(statement: typeof upsert, ...values: string[]): Promise<boolean> {
    checkOpen();
    if (!batch) {
      const changes: (() => void)[] = [];
      batch = { changes, committed: commitSoon(changes) };
    }
    let changed = false;
    batch.changes.push(() => {
      changed = statement.run(values).changes > 0;
    });
    await batch.committed;
    return changed;
  }

  function read<Value>(key: string): StoredData<Value> {
    checkOpen();
    return (select.get(key) as [StoredData<Value>] | undefined)?.[0];
  }

  function checkOpen(): void {
    if (closing) throw new StageflagError('store_failed', 'This store was disconnected. Call openStore() again.');
  }

  async function close(): Promise<void> {
    await Promise.allSettled([batch?.committed]);
    clearInterval(scrubber);
    scrub();
    file.close();
  }

  const adapter: SqliteAdapter = {
    opts: { dialect: 'sqlite' },
    sqliteFile: file,
    throwOnErrors: true,
    get: async <Value>(key: string) => read<Value>(key),
    getMany: async <Value>(keys: string[]) => keys.map((key) => read<Value>(key)),
    set: (key: string, value: string) => run(upsert, key, value),
    delete: (key: string) => run(erase, key),
    clear: async () => {
      await run(eraseUnder, adapter.namespace ? `${adapter.namespace}:` : '');
    },
    disconnect: () => (closing ??= close()),
  };
  return adapter;
}
