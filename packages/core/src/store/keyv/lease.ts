import { randomUUID } from 'node:crypto';
import { messageOf, StageflagError } from '../../errors.ts';
import { type Claim, type ClaimOptions, waitForClaim } from './claim.ts';
import { within } from './deadline.ts';

/** What a lease needs of `@keyv/redis`, which may not be installed. */
type Redis = {
  namespace?: string;
  createKeyPrefix(key: string, namespace?: string): string;
  getClient(): Promise<{ eval(script: string, input: { keys: string[]; arguments: string[] }): Promise<unknown> }>;
  on(event: 'error', listener: (error: unknown) => void): unknown;
  off(event: 'error', listener: (error: unknown) => void): unknown;
};

/**
 * Takes or renews a lease. Gives 0, or else the shard count of whoever is in the way. The roster outlives the
 * leases, so that an owner that was cut off learns of one that came and went meanwhile.
 */
const HOLD = `
local roster, lease = KEYS[1], KEYS[2]
local token, ms, id, count, since, renewing = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4]), ARGV[5], ARGV[6] == 'true'
local running = tonumber(redis.call('HGET', roster, 'count') or count)
if renewing and (running ~= count or tonumber(redis.call('HGET', roster, id) or 0) > tonumber(since)) then
  return running
end
if running ~= count then
  for other = 0, running - 1 do
    if redis.call('EXISTS', roster .. '/' .. other) == 1 then return running end
  end
end
if redis.call('GET', lease) == token then redis.call('PEXPIRE', lease, ms)
elseif not redis.call('SET', lease, token, 'NX', 'PX', ms) then return running end
redis.call('HSET', roster, 'count', count, id, since)
return 0`;

const RELEASE = `if redis.call('GET', KEYS[2]) == ARGV[1] then redis.call('DEL', KEYS[2]) end`;

export function isRedis(store: Partial<Redis>): store is Redis {
  return typeof store.getClient === 'function' && typeof store.createKeyPrefix === 'function';
}

export async function leaseShard(redis: Redis, options: ClaimOptions): Promise<Claim> {
  const { shard, logger, onLost, callMs, handoverMs, leaseMs } = options;
  // The braces keep every lease in one slot of a cluster.
  const roster = redis.createKeyPrefix('{stageflag}/shards', redis.namespace);
  const keys = [roster, `${roster}/${shard.id}`];
  const token = randomUUID();
  let since = 0;
  let certainUntil = 0;
  let connectionError: unknown;
  let renewal: Promise<void> | undefined;
  let renewer: NodeJS.Timeout | undefined;
  let ended: Error | undefined;

  // A broken connection may be a restart that forgot the lease.
  function doubt(error: unknown): void {
    certainUntil = 0;
    connectionError = error;
  }

  async function run(script: string, ...values: unknown[]): Promise<unknown> {
    const input = { keys, arguments: [token, ...values.map(String)] };
    const reply = redis.getClient().then((client) => client.eval(script, input));
    return within(callMs, reply);
  }

  /** Gives the sentence that says who is in the way, if anyone is. */
  async function hold(renewing: boolean): Promise<string | undefined> {
    const asked = performance.now();
    const running = Number(await run(HOLD, leaseMs, shard.id, shard.count, since, renewing));
    if (running === shard.count) {
      return `Another process has shard ${shard.id} of this Redis store. Stop it, or give each bot its own database.`;
    }
    if (running)
      return `This Redis store is run with a shard count of ${running}, not ${shard.count}. Stop every shard before changing it.`;
    // The last third is left for a write on its way.
    certainUntil = asked + (leaseMs * 2) / 3;
    return undefined;
  }

  async function renewOnce(): Promise<void> {
    const rival = await hold(true);
    if (!rival || ended) return;
    const lost = new StageflagError(
      'store_in_use',
      `This process has lost its lease, and saves nothing more. ${rival}`,
    );
    end(lost);
    onLost(lost);
  }

  function renew(): Promise<void> {
    renewal ??= renewOnce().finally(() => {
      renewal = undefined;
    });
    return renewal;
  }

  function end(reason: Error): void {
    ended = reason;
    clearInterval(renewer);
    redis.off('error', doubt);
  }

  const claim: Claim = {
    async confirm(): Promise<void> {
      if (!ended && performance.now() >= certainUntil) await renew();
      if (ended) throw ended;
      if (performance.now() >= certainUntil) throw new Error('the lease could not be renewed in time');
    },
    async release(): Promise<void> {
      end(new Error('the lease was given up'));
      await run(RELEASE).catch((err: unknown) => {
        logger.warn({ shard: shard.id, err }, 'The lease could not be given up. It will run out by itself.');
      });
    },
  };

  async function attempt(): Promise<Claim | string> {
    since = Date.now();
    try {
      return (await hold(false)) ?? claim;
    } catch (error) {
      // The adapter's own error says only that it is not connected.
      throw unreachable(connectionError ?? error);
    }
  }

  redis.on('error', doubt);
  try {
    await waitForClaim(attempt, leaseMs + handoverMs, logger);
  } catch (error) {
    redis.off('error', doubt);
    throw error;
  }
  // A renewal that fails needs no report of its own: the next write tries again, and rejects.
  renewer = setInterval(() => renew().catch(() => {}), leaseMs / 3).unref();
  return claim;
}

function unreachable(cause: unknown): StageflagError {
  // A host name with several addresses fails with one error for each, and no message of its own.
  const reason = messageOf(cause instanceof AggregateError ? cause.errors[0] : cause);
  return new StageflagError(
    'store_failed',
    `Cannot use Redis (${reason}). Check that it is running, and the host, port and password in the store's URL.`,
    { cause },
  );
}
