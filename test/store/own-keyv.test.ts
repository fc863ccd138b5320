import { inspect } from 'node:util';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { faults, faultyKeyv } from '../support/stores.ts';
import { eventually, failed, recordsOf, spyLogger } from './opened.ts';

const quick = { callMs: 50 };

describe.each([true, false])('a Keyv with default options (getMany: %s)', (getMany) => {
  it.each(faults)('rejects while the store %s, then recovers', async (fault) => {
    const own = faultyKeyv({ getMany });
    const records = await recordsOf(own.keyv, quick);
    await Promise.all(['head', 'step'].map((key) => records.write(key, 1)));
    own.fail(fault);
    if (fault !== 'loses writes') await expect(records.read('head')).rejects.toMatchObject(failed);
    await expect(records.write('head', 2)).rejects.toMatchObject(failed);
    await expect(records.remove(['step'])).rejects.toMatchObject(failed);
    own.recover();
    expect(await records.readMany(['head', 'step'])).toEqual([1, 1]);
    await records.write('head', 3);
    expect(await records.read('head')).toBe(3);
    own.landStalled();
  });

  it.each(faults)('does not open while the store %s, and leaves no claim', async (fault) => {
    const own = faultyKeyv({ getMany });
    own.fail(fault);
    await expect(recordsOf(own.keyv, quick)).rejects.toMatchObject(failed);
    own.recover();
    await recordsOf(own.keyv);
  });

  it.each([1, 2, 3, 4, 5])('never takes %i failed calls in a row for an absent record', async (times) => {
    const own = faultyKeyv({ getMany });
    const records = await recordsOf(own.keyv);
    await records.write('head', 1);
    own.fail('pretends', times);
    expect(await records.read('head').catch((error) => error.code)).toBeOneOf([1, 'store_failed']);
  });

  it('reports a damaged record without quoting it', async () => {
    const own = faultyKeyv({ getMany });
    const records = await recordsOf(own.keyv);
    own.data.set('keyv:stageflag/head', 'a secret');
    const error = await records.read('head').catch((error) => error);
    expect(error).toMatchObject(failed);
    expect(inspect(error)).not.toContain('secret');
  });
});

it('finds a record absent with one call', async () => {
  const own = faultyKeyv();
  const records = await recordsOf(own.keyv);
  own.calls.length = 0;
  expect(await records.read('head')).toBeUndefined();
  expect(own.calls).toEqual(['getMany']);
});

it('keeps records past the default ttl', async () => {
  const records = await recordsOf(faultyKeyv({ ttl: 60_000 }).keyv);
  await records.write('head', 1);
  vi.setSystemTime(Date.now() + 3_600_000);
  onTestFinished(() => void vi.useRealTimers());
  expect(await records.read('head')).toBe(1);
});

it('warns of a store that was emptied, and goes on', async () => {
  const own = faultyKeyv();
  const logger = spyLogger();
  const records = await recordsOf(own.keyv, { logger });
  await records.write('head', 1);
  own.data.clear();
  expect(await records.read('head')).toBeUndefined();
  expect(logger.warn).toHaveBeenCalledExactlyOnceWith({}, expect.stringContaining('lost data'));
});

it('lets shards share it, with a warning that nothing guards them', async () => {
  const { keyv } = faultyKeyv();
  const logger = spyLogger();
  await Promise.all([0, 1].map((id) => recordsOf(keyv, { shard: { id, count: 2 }, logger })));
  expect(logger.warn).toHaveBeenCalledWith({ shard: 1 }, expect.stringContaining('no leases'));
});

describe('a write that lands after its time ran out', () => {
  async function overtaken() {
    const own = faultyKeyv();
    const records = await recordsOf(own.keyv, quick);
    own.fail('stalls', 1);
    await expect(records.write('head', 'older')).rejects.toMatchObject(failed);
    await records.write('head', 'newer');
    return { own, records, stored: () => own.data.get('keyv:stageflag/head') };
  }

  it('does not undo a newer write', async () => {
    const { own, records, stored } = await overtaken();
    own.landStalled();
    await Promise.resolve();
    expect(stored()).toContain('older');
    expect(await records.read('head')).toBe('newer');
    await eventually(() => expect(stored()).toContain('newer'));
  });

  it('does not bring back what was removed', async () => {
    const { own, records } = await overtaken();
    await records.remove(['head']);
    own.landStalled();
    await records.close();
    expect(await (await recordsOf(own.keyv)).read('head')).toBeUndefined();
  });

  it('is put right even if the store fails again meanwhile', async () => {
    const { own, records, stored } = await overtaken();
    own.fail('loses writes');
    own.landStalled();
    await eventually(() => expect(stored()).toContain('older'));
    expect(await records.read('head')).toBe('newer');
    own.recover();
    await eventually(() => expect(stored()).toContain('newer'));
  });
});
