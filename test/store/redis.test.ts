import { inspect } from 'node:util';
import KeyvRedis, { createClient } from '@keyv/redis';
import { Keyv } from 'keyv';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { hasRedis, startRedis } from '../support/redis.ts';
import { eventually, failed, inUse, otherProcess, recordsOf, spyLogger, store } from './opened.ts';

async function server(options?: { password: string }) {
  const redis = await startRedis(options);
  onTestFinished(redis.close);
  return redis;
}

function ownKeyv(url: string) {
  const adapter = new KeyvRedis(url);
  onTestFinished(() => adapter.disconnect(true));
  return new Keyv(adapter);
}

async function send(url: string, ...command: string[]) {
  const client = await createClient({ url }).connect();
  return client.sendCommand(command).finally(() => client.destroy());
}

const allFail = (...calls: Promise<unknown>[]) =>
  Promise.all(calls.map((call) => expect(call).rejects.toMatchObject(failed)));

const lease = 'keyv::{stageflag}/shards/0';
/** Waits only briefly for an owner, whose own lease is the long default. */
const impatient = { leaseMs: 100 };

describe.skipIf(!hasRedis).each([
  ['openStore', store],
  ["a user's Keyv with default options", ownKeyv],
])('Redis through %s', (_, open) => {
  it('rejects while the server is down, and resumes after its restart', async () => {
    const redis = await server();
    const onLost = vi.fn();
    const records = await recordsOf(open(redis.url), { callMs: 1000, onLost });
    await records.write('head', 1);
    await redis.stop();
    await allFail(records.read('head'), records.write('head', 2));
    await redis.start();
    expect(await eventually(() => records.read('head'))).toBeOneOf([1, 2]);
    await eventually(() => records.write('head', 3));
    await records.close();
    expect(await (await recordsOf(store(redis.url))).read('head')).toBe(3);
    expect(onLost).not.toHaveBeenCalled();
  });

  it('rejects while the server does not answer, and keeps the newest write', async () => {
    const redis = await server();
    const records = await recordsOf(open(redis.url), { callMs: 1000 });
    redis.freeze();
    await allFail(records.read('head'), records.write('head', 1));
    redis.thaw();
    await eventually(() => records.write('head', 2));
    await records.close();
    expect(await (await recordsOf(store(redis.url))).read('head')).toBe(2);
  });

  it('rejects writes while the server is out of memory', async () => {
    const redis = await server();
    const records = await recordsOf(open(redis.url));
    await send(redis.url, 'CONFIG', 'SET', 'maxmemory', '1');
    await expect(records.write('head', 1)).rejects.toMatchObject(failed);
    await send(redis.url, 'CONFIG', 'SET', 'maxmemory', '0');
    await records.write('head', 2);
  });

  it('takes its lease again when a restart forgot it', async () => {
    const redis = await server();
    const records = await recordsOf(open(redis.url));
    await redis.stop({ forget: true });
    await redis.start();
    await eventually(() => records.write('head', 1));
    await expect(recordsOf(store(redis.url), impatient)).rejects.toMatchObject(inUse);
  });

  it.each(['stays', 'has left again'])('writes nothing more once another owner came and %s', async (then) => {
    const redis = await server();
    const onLost = vi.fn();
    const first = await recordsOf(open(redis.url), { onLost, leaseMs: 600_000 });
    await send(redis.url, 'DEL', lease);
    const secondKeyv = store(redis.url);
    const second = await recordsOf(secondKeyv);
    await second.write('head', 'second');
    if (then === 'has left again') await second.close();
    await send(redis.url, 'CLIENT', 'KILL', 'TYPE', 'normal');

    await eventually(() => first.read('head'));
    await expect(first.write('head', 'first')).rejects.toMatchObject(failed);
    await expect(first.remove(['head'])).rejects.toMatchObject(failed);
    expect(onLost).toHaveBeenCalledExactlyOnceWith(expect.objectContaining(inUse));
    expect(await first.read('head')).toBe('second');
    await first.close();
    expect(await send(redis.url, 'EXISTS', lease)).toBe(then === 'stays' ? 1 : 0);
  });

  it('says why the server cannot be used, without the password', async () => {
    const redis = await server({ password: 'right/one' });
    const opening = (url: string) => recordsOf(open(url), { callMs: 1000 }).catch((error) => error);
    const refused = await opening(redis.url.replace('right', 'hunter2'));
    expect(refused).toMatchObject({ ...failed, message: expect.stringContaining('WRONGPASS') });
    await (await recordsOf(open(redis.url))).close();
    await redis.stop();
    const unreachable = await opening(redis.url);
    expect(unreachable).toMatchObject({ ...failed, message: expect.stringContaining('ECONNREFUSED 127.0.0.1') });
    expect(inspect([refused, unreachable], { depth: 9 })).not.toMatch(/hunter2|right/);
  });
});

describe.skipIf(!hasRedis)('leases', () => {
  it('lets shards of one count run together, and another count only after all have stopped', async () => {
    const { url } = await server();
    const shard = (id: number, count: number, options = {}) =>
      recordsOf(store(url), { shard: { id, count }, ...options });
    const [first, second] = await Promise.all([shard(0, 2), shard(1, 2)]);
    await first.write('spent', 5);
    expect(await second.read('spent')).toBe(5);
    await expect(shard(1, 2, impatient)).rejects.toThrow('Another process has shard 1');
    await first.close();
    await expect(shard(2, 3, impatient)).rejects.toMatchObject({
      ...inUse,
      message: expect.stringContaining('2, not 3'),
    });
    await expect(shard(0, 1, impatient)).rejects.toMatchObject(inUse);
    await second.close();
    await shard(2, 3);
  });

  it('renews the lease of an idle owner', async () => {
    const { url } = await server();
    await recordsOf(store(url), { leaseMs: 600 });
    await send(url, 'PEXPIRE', lease, '600000');
    await eventually(async () => expect(await send(url, 'PTTL', lease)).toSatisfy((ms) => ms > 0 && ms <= 600));
  });

  it('tells an idle owner that its lease was taken', async () => {
    const { url } = await server();
    const onLost = vi.fn();
    await recordsOf(store(url), { leaseMs: 600, onLost });
    await send(url, 'SET', lease, 'another owner');
    await eventually(() => expect(onLost).toHaveBeenCalledOnce());
  });

  it('waits out the lease of a process that was killed, and says so', async () => {
    const { url } = await server();
    const other = await otherProcess(url, 2000);
    const logger = spyLogger();
    const opening = recordsOf(store(url), { logger });
    await eventually(() => expect(logger.warn).toHaveBeenCalledWith({}, expect.stringContaining('Waiting up to 15 s')));
    const acknowledged = await other.kill();
    expect(await (await opening).read('count')).toBeOneOf([acknowledged, acknowledged + 1]);
  });

  it('opens on a later try if the server was not up at first', async () => {
    const redis = await server();
    const keyv = store(redis.url);
    await redis.stop();
    await expect(recordsOf(keyv)).rejects.toMatchObject(failed);
    await redis.start();
    await (await recordsOf(keyv)).write('head', 1);
  });
});
