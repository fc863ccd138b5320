import { accessSync, constants, existsSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import type Libsql from 'libsql';
import { hasCode, messageOf, StageflagError } from '../../errors.ts';

/** Waiting for another program's lock blocks the event loop, so it is brief once the bot runs. */
const BUSY_MS = { opening: 2000, running: 100 };

const PAGE_BYTES = 1024;

/**
 * SQLite leaves stale copies of rows behind as it rebalances a table, and `secure_delete` misses them. A page of
 * padding pushes each value out to overflow pages, which never move and are zeroed when the value goes.
 */
const TABLE = `CREATE TABLE IF NOT EXISTS store.records (
  key TEXT PRIMARY KEY, padding BLOB DEFAULT (zeroblob(${PAGE_BYTES})), value TEXT NOT NULL
)`;

/** A connection on which the file at `path` is the schema `store`. */
export type SqliteFile = { db: Libsql.Database; path: string; close(): void };

export function openFile(given: string): SqliteFile {
  // libsql's close() leaves a file open until its statements are garbage-collected. DETACH closes it at once.
  const db = connect(':memory:');
  try {
    const path = createPrivately(given);
    db.exec(`PRAGMA busy_timeout = ${BUSY_MS.opening}`);
    db.prepare('ATTACH ? AS store').run(path);
    db.exec(`
      PRAGMA store.page_size = ${PAGE_BYTES};
      PRAGMA store.journal_mode = WAL;
      PRAGMA store.synchronous = FULL;
      PRAGMA store.secure_delete = ON;
      ${TABLE};
      PRAGMA busy_timeout = ${BUSY_MS.running};`);
    const close = (): void => {
      db.exec('DETACH store');
      db.close();
    };
    return { db, path, close };
  } catch (cause) {
    db.close();
    throw cannotOpen(resolve(given), cause);
  }
}

/**
 * Gives the function that unlocks, or nothing if the store has an owner. The operating system drops the lock when
 * the process dies. It is on an empty file beside the store, which leaves the store itself open to backups.
 */
export function tryLock(path: string): (() => void) | undefined {
  let lock: Libsql.Database | undefined;
  try {
    lock = connect(createPrivately(`${path}.lock`));
    lock.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
    return lock.close.bind(lock);
  } catch (cause) {
    lock?.close();
    if (hasCode(cause, 'SQLITE_BUSY')) return undefined;
    throw cannotOpen(`${path}.lock`, cause);
  }
}

function connect(path: string): Libsql.Database {
  const Database: typeof Libsql = createRequire(import.meta.url)('libsql');
  return new Database(path);
}

function createPrivately(path: string): string {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  // An existing file is not opened here: closing it again would drop every lock that this process has on it.
  if (!existsSync(path)) writeFileSync(path, '', { flag: 'a', mode: 0o600 });
  accessSync(path, constants.R_OK | constants.W_OK);
  return realpathSync(path);
}

function cannotOpen(path: string, cause: unknown): StageflagError {
  const remedy = hasCode(cause, 'SQLITE_NOTADB', 'SQLITE_CORRUPT')
    ? 'Restore it from a backup, or name another file.'
    : 'Name a file in a folder that this user can write to, on a disk with free space.';
  return new StageflagError('store_failed', `Cannot open the store ${path} (${messageOf(cause)}). ${remedy}`, {
    cause,
  });
}
