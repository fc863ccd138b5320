import { createHash } from 'node:crypto';
import type { Keyv } from 'keyv';
import { hasCode, messageOf, StageflagError } from '../../errors.ts';
import { consoleLogger } from '../../logger.ts';
import type { Records } from '../records.ts';
import { certainTexts, type Text, type Texts } from './certain.ts';
import type { Claim, ClaimOptions } from './claim.ts';
import { within } from './deadline.ts';
import { inOrder } from './in-order.ts';
import { becomeOwner } from './owner.ts';

/** A long list is removed in parts, so that each has the whole time limit. */
const REMOVALS_AT_ONCE = 200;

/** Claims the store and gives its records. Any Keyv will do, however it hides its failures. */
export async function openRecords(keyv: Keyv, options: Partial<ClaimOptions> = {}): Promise<Records> {
  const { shard = { id: 0, count: 1 }, logger = consoleLogger, onLost = (): void => {} } = options;
  const { callMs = 5000, handoverMs = 2000, leaseMs = 15_000 } = options;
  const claim = await becomeOwner(keyv, { shard, logger, onLost, callMs, handoverMs, leaseMs });
  const certain = await within(callMs, certainTexts(keyv, logger)).catch(async (cause: unknown) => {
    await claim.release();
    throw failure('open', cause);
  });
  return recordsOn(certain, claim, callMs, Boolean(keyv.store.sqliteFile));
}

/** In a store that `batches`, writes that begin together share a transaction. */
function recordsOn(certain: Texts, claim: Claim, callMs: number, batches: boolean): Records {
  const put = (key: string, text: Text): Promise<void> => claim.confirm().then(() => certain.put(key, text));
  const texts = inOrder({ get: certain.get, put }, callMs);
  let closing: Promise<void> | undefined;

  async function attempt<Result>(verb: string, work: () => Promise<Result>): Promise<Result> {
    if (closing) throw new StageflagError('store_failed', `Cannot ${verb} the store: the engine has closed.`);
    try {
      return await work();
    } catch (cause) {
      throw failure(verb, cause);
    }
  }

  function readMany<Value>(keys: readonly string[]): Promise<(Value | undefined)[]> {
    return attempt('read', async () => {
      const found = await texts.get(keys.map(storeKey));
      return found.map((text) => (text === undefined ? undefined : JSON.parse(text)));
    });
  }

  /** Stored as text, since Keyv's serializer has meanings of its own for `toJSON` keys and leading colons. */
  function write(key: string, value: unknown): Promise<void> {
    return attempt('write to', () => texts.put(storeKey(key), JSON.stringify(value) ?? 'null'));
  }

  return {
    read: async <Value>(key: string) => (await readMany<Value>([key]))[0],
    readMany,
    write,
    async writeAfter(first: () => Promise<unknown>, key: string, value: unknown): Promise<void> {
      await (batches ? Promise.all([first(), write(key, value)]) : first().then(() => write(key, value)));
    },
    async remove(keys: readonly string[]): Promise<void> {
      for (let from = 0; from < keys.length; from += REMOVALS_AT_ONCE) {
        const part = keys.slice(from, from + REMOVALS_AT_ONCE);
        await attempt('delete from', () => Promise.all(part.map((key) => texts.put(storeKey(key), undefined))));
      }
    },
    close: () => (closing ??= texts.finish().then(claim.release)),
  };
}

/** Some databases cut keys at 255 characters, ignore case or refuse spaces, so only plain keys stay readable. */
function storeKey(key: string): string {
  if (/^[a-z\d_.:/-]{1,150}$/.test(key)) return `stageflag/${key}`;
  return `stageflag/#${createHash('sha256').update(key, 'utf16le').digest('hex')}`;
}

function failure(verb: string, cause: unknown): StageflagError {
  const remedy = 'Check that it is running, has free space and is not locked by another program.';
  // A parser's error quotes its input, which may be players' text.
  if (cause instanceof SyntaxError) {
    return new StageflagError('store_failed', `Cannot ${verb} the store: a record is damaged. Restore a backup.`);
  }
  if (hasCode(cause, 'store_failed', 'store_in_use')) return new StageflagError('store_failed', cause.message);
  return new StageflagError('store_failed', `Cannot ${verb} the store (${messageOf(cause)}). ${remedy}`, { cause });
}
