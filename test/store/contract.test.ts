import KeyvRedis from '@keyv/redis';
import fc from 'fast-check';
import { Keyv } from 'keyv';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { hasRedis, type RedisServer, startRedis } from '../support/redis.ts';
import { faultyKeyv, scratchFile } from '../support/stores.ts';
import { failed, inUse, recordsOf, store } from './opened.ts';

let redis: RedisServer;
beforeAll(async () => {
  if (hasRedis) redis = await startRedis();
});
afterAll(() => redis?.close());

async function emptied(keyv: Keyv) {
  await keyv.clear();
  return keyv;
}

function ownRedis() {
  const keyv = new Keyv(new KeyvRedis(redis.url));
  onTestFinished(() => keyv.disconnect());
  return keyv;
}

const stores: Record<string, () => Keyv | Promise<Keyv>> = {
  memory: () => store('memory:'),
  SQLite: () => store(`sqlite:${scratchFile()}`),
  Redis: () => emptied(store(redis.url)),
  "a user's Keyv over Redis": () => emptied(ownRedis()),
  "a user's Keyv": () => faultyKeyv().keyv,
  "a user's Keyv without getMany": () => faultyKeyv({ getMany: false }).keyv,
  "a user's Keyv with the namespace stageflag": () => faultyKeyv({ namespace: 'stageflag' }).keyv,
  "a user's Keyv with no serializer": () => new Keyv({ serialize: undefined, deserialize: undefined }),
};

for (const [name, open] of Object.entries(stores)) {
  describe.skipIf(name.includes('Redis') && !hasRedis)(`records on ${name}`, () => {
    it('reads what was written, and nothing for other keys', async () => {
      const records = await recordsOf(await open());
      await records.write('a', { gold: 1 });
      await records.write('b', null);
      expect(await records.read('a')).toEqual({ gold: 1 });
      expect(await records.read('c')).toBeUndefined();
      expect(await records.readMany(['c', 'b', 'a', 'a'])).toEqual([undefined, null, { gold: 1 }, { gold: 1 }]);
      expect(await records.readMany([])).toEqual([]);
    });

    it('writes a record after those that it relies on', async () => {
      const records = await recordsOf(await open());
      await records.writeAfter(() => records.write('turn', 1), 'head', 2);
      expect(await records.readMany(['turn', 'head'])).toEqual([1, 2]);
    });

    it('gives back any JSON unchanged', async () => {
      const records = await recordsOf(await open());
      const examples = [{ toJSON: 1 }, ':wave:', ':base64:AA==', '', 0, false, 'a\0b', '\ud800', 'x'.repeat(2e6)];
      const survives = fc.asyncProperty(fc.jsonValue({ stringUnit: 'binary' }), async (value) => {
        await records.write('key', value);
        expect(JSON.stringify(await records.read('key'))).toBe(JSON.stringify(value));
      });
      await fc.assert(survives, { seed: 1, numRuns: 40, examples: examples.map((value) => [value]) });
    });

    it('keeps every key apart', async () => {
      const records = await recordsOf(await open());
      const long = 'k'.repeat(5000);
      const keys = [
        'a',
        'A',
        'a ',
        'keyv:a',
        'stageflag/a',
        '',
        '!witness',
        'a\0b',
        '\ud800',
        '\ud801',
        long,
        `${long}2`,
      ];
      await Promise.all(keys.map((key, index) => records.write(key, index)));
      expect(await records.readMany(keys)).toEqual(keys.map((_, index) => index));
    });

    it('shares no object with a writer or a reader', async () => {
      const records = await recordsOf(await open());
      const bag = ['rope'];
      const writing = records.write('bag', bag);
      bag.push('lamp');
      await writing;
      (await records.read<string[]>('bag'))?.push('key');
      expect(await records.read('bag')).toEqual(['rope']);
    });

    it('applies overlapping writes to a key in the order of the calls', async () => {
      const records = await recordsOf(await open());
      await Promise.all([records.write('a', 1), records.remove(['a']), records.write('a', 2), records.write('a', 3)]);
      expect(await records.read('a')).toBe(3);
    });

    it('removes the keys named, present or not', async () => {
      const records = await recordsOf(await open());
      const keys = Array.from({ length: 450 }, (_, index) => `step:${index}`);
      await Promise.all([...keys, 'kept'].map((key) => records.write(key, 1)));
      await records.remove([...keys, 'never written']);
      expect(await records.readMany([...keys, 'kept'])).toEqual([...keys.map(() => undefined), 1]);
    });

    it('finishes its writes on closing, takes no more, and can be opened again', async () => {
      const keyv = await open();
      const first = await recordsOf(keyv);
      await Promise.all([first.write('a', 1), first.close()]);
      await expect(first.write('a', 2)).rejects.toMatchObject(failed);
      expect(await (await recordsOf(keyv)).read('a')).toBe(1);
    });

    it('refuses a second owner', async () => {
      const keyv = await open();
      const first = await recordsOf(keyv);
      await expect(recordsOf(keyv, { leaseMs: 100 })).rejects.toMatchObject(inUse);
      await first.write('a', 1);
    });

    it('waits for an owner that is closing', async () => {
      const keyv = await open();
      const first = await recordsOf(keyv);
      const logger = { info() {}, error() {}, warn: () => void first.write('a', 1).then(first.close) };
      expect(await (await recordsOf(keyv, { logger, handoverMs: 20_000 })).read('a')).toBe(1);
    });
  });
}

describe('a record is not written if one that it relies on fails', () => {
  async function expectNoHead(records, fail) {
    fail();
    await expect(records.writeAfter(() => records.write('turn', 1), 'head', 2)).rejects.toMatchObject({
      code: 'store_failed',
    });
    expect(await records.read('head')).toBeUndefined();
  }

  it('on SQLite, where the two share a transaction', async () => {
    const keyv = store(`sqlite:${scratchFile()}`);
    const trigger = `CREATE TRIGGER store.refuse BEFORE INSERT ON records WHEN NEW.key LIKE '%turn' BEGIN SELECT RAISE(ABORT, 'no'); END`;
    await expectNoHead(await recordsOf(keyv), () => keyv.store.sqliteFile.db.exec(trigger));
  });

  it("on a user's Keyv", async () => {
    const { keyv, fail } = faultyKeyv();
    await expectNoHead(await recordsOf(keyv), () => fail('throws', 1));
  });
});
