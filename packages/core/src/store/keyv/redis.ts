import { createRequire } from 'node:module';
import type { KeyvStoreAdapter } from 'keyv';
import { hasCode, StageflagError } from '../../errors.ts';

const RECONNECT_MS = 250;

/** `@keyv/redis`, set to fail at once while the server is away and to reconnect by itself. */
export function redisAdapter(url: string): KeyvStoreAdapter {
  if (!isValid(url)) {
    throw new StageflagError(
      'bad_store',
      'The Redis URL is not valid. Write it as redis://user:password@host:6379/0, where only the host is required, ' +
        'and percent-encode any / ? # or % in the password.',
    );
  }
  const { default: KeyvRedis, createClient } = loadDriver();
  // Calls wait for the first connection, which gets one try, so that a wrong address or password shows at start-up.
  let reached = false;
  const client = createClient({ url, socket: { reconnectStrategy: () => reached && RECONNECT_MS } });
  client.once('ready', () => {
    reached = true;
    Object.assign(client.options, { disableOfflineQueue: true });
  });
  const adapter = new KeyvRedis(client as ConstructorParameters<typeof KeyvRedis>[0], { throwOnErrors: true });
  // Unless forced, disconnecting waits for ever on a server that has stopped answering.
  return Object.assign(adapter, { disconnect: adapter.disconnect.bind(adapter, true) });
}

function isValid(text: string): boolean {
  try {
    const url = new URL(text);
    decodeURIComponent(url.username + url.password);
    return url.hostname !== '' && /^(\/\d*)?$/.test(url.pathname + url.search + url.hash);
  } catch {
    // The parser's error is dropped, since it holds the whole URL.
    return false;
  }
}

function loadDriver(): typeof import('@keyv/redis') {
  try {
    return createRequire(import.meta.url)('@keyv/redis');
  } catch (cause) {
    if (!hasCode(cause, 'MODULE_NOT_FOUND')) throw cause;
    throw new StageflagError('bad_store', 'A Redis store needs one more package. Run: npm install @keyv/redis@5', {
      cause,
    });
  }
}
