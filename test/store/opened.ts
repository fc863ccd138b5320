import type { Keyv } from 'keyv';
import { onTestFinished, vi } from 'vitest';
import { openRecords } from '../../packages/core/src/store/keyv/keyv-records.ts';
import { openStore } from '../../packages/core/src/store/keyv/open.ts';

export const failed = { code: 'store_failed' };
export const inUse = { code: 'store_in_use' };

export const spyLogger = () => ({ info: vi.fn(), warn: vi.fn(), error: vi.fn() });

export const eventually = <Result>(check: () => Result | Promise<Result>) => vi.waitFor(check, { timeout: 20_000 });

/** Disconnected after the test. */
export function store(url: string) {
  const keyv = openStore(url);
  onTestFinished(() => keyv.disconnect());
  return keyv;
}

/** Closed after the test. */
export async function recordsOf(keyv: Keyv, options: Parameters<typeof openRecords>[1] = {}) {
  const records = await openRecords(keyv, { logger: spyLogger(), handoverMs: 0, ...options });
  onTestFinished(() => records.close());
  return records;
}
