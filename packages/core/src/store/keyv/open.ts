import { Keyv } from 'keyv';
import { StageflagError } from '../../errors.ts';
import { redisAdapter } from './redis.ts';
import { sqliteAdapter } from './sqlite.ts';

/**
 * Opens a store for `createEngine({ store })`: a Keyv that throws when it fails, which by default a Keyv does not.
 *
 * - `sqlite:saves/game.db` is a file for one process. It and its folder are created if need be.
 * - `redis://host:6379` and `rediss://…` serve several shards, and need the package `@keyv/redis`.
 * - `memory:` is forgotten when the process ends.
 *
 * Call `disconnect()` on it once the engine has closed.
 */
export function openStore(url: string): Keyv {
  return new Keyv({ store: adapterFor(url), throwOnErrors: true });
}

function adapterFor(url: string): object {
  if (url === 'memory:') return new Map();
  if (/^rediss?:\/\//.test(url)) return redisAdapter(url);
  const path = /^sqlite:(?:\/\/)?(.*)$/.exec(url)?.[1];
  if (path && path !== ':memory:') return sqliteAdapter(path);
  // The URL is not repeated, since it may hold a password.
  throw new StageflagError(
    'bad_store',
    'The store URL is not valid. Write "sqlite:path/to/file.db", "redis://host:6379", "rediss://host:6379" or ' +
      '"memory:". For another database, pass a Keyv of your own as the store.',
  );
}
