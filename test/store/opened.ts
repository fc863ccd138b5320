import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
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

/** Another process that owns the store. `kill()` gives the last count that it saw written. */
export async function otherProcess(url: string, leaseMs = 15_000) {
  const script = fileURLToPath(new URL('counter.ts', import.meta.url));
  const child = spawn(process.execPath, ['--import', 'tsx', script, url, String(leaseMs)], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(child, 'close');
  let printed = '';
  child.stdout.on('data', (chunk) => {
    printed += chunk;
  });
  async function kill() {
    child.kill('SIGKILL');
    await closed;
    return Number(printed.trim().split('\n').at(-1));
  }
  onTestFinished(async () => void (await kill()));
  await once(child.stdout, 'data');
  return { kill };
}
