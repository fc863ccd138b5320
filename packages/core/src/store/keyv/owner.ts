import type { Keyv } from 'keyv';
import { StageflagError } from '../../errors.ts';
import { type Claim, type ClaimOptions, waitForClaim } from './claim.ts';
import { isRedis, leaseShard } from './lease.ts';
import { tryLock } from './sqlite-file.ts';

/** For stores that offer no lock: the shards that have an engine in this process. */
const owned = new WeakMap<object, Set<string>>();

/** Keyv has no compare-and-set, so two writers would undo each other's turns. Takes the best lock on offer. */
export async function becomeOwner(keyv: Keyv, options: ClaimOptions): Promise<Claim> {
  const { store } = keyv;
  const { shard, logger, handoverMs } = options;
  if (isRedis(store)) return leaseShard(store, options);
  if (shard.count > 1) {
    if (store instanceof Map || store.opts?.dialect === 'sqlite') {
      throw new StageflagError(
        'bad_store',
        `${shard.count} shards cannot share a SQLite or memory store. Use a redis:// store, or run one process.`,
      );
    }
    logger.warn({ shard: shard.id }, 'This store has no leases. Make sure that no shard runs twice.');
  }
  const attempt = async (): Promise<Claim | string> =>
    store.sqliteFile ? lockFile(store.sqliteFile.path) : lockInProcess(store, `${keyv.namespace}/${shard.id}`);
  return waitForClaim(attempt, handoverMs, logger);
}

function lockFile(path: string): Claim | string {
  const unlock = tryLock(path);
  if (unlock) return heldUntil(unlock);
  return `Another stageflag engine is using ${path}. Stop it first, or give this one a store of its own.`;
}

function lockInProcess(store: object, name: string): Claim | string {
  const names = owned.get(store) ?? new Set();
  if (names.has(name)) return 'Another engine in this process is using the store. Close that engine first.';
  owned.set(store, names.add(name));
  return heldUntil(() => names.delete(name));
}

function heldUntil(unlock: () => void): Claim {
  return { confirm: async () => {}, release: async () => void unlock() };
}
