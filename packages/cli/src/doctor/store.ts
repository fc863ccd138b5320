import { DEFAULT_STORE, messageOf, openStore, type ProbeFinding, within } from '#core';
import { isDeliberate } from '../failure.ts';
import { setting } from '../settings.ts';

const KEY = 'stageflag/doctor';
const PATIENCE_MS = 5000;

/** Writes, reads and deletes one key. It does not claim the store, so it is safe beside a running bot. */
export async function examineStore(): Promise<ProbeFinding> {
  const name = 'Store';
  const url = setting('STAGEFLAG_STORE') ?? DEFAULT_STORE;
  // A Redis URL may hold a password.
  const shown = url.startsWith('redis') ? 'Redis' : url;
  try {
    await within(PATIENCE_MS, tryKey(url));
    return {
      name,
      ok: true,
      detail: url === 'memory:' ? 'memory: keeps nothing across a restart.' : `${shown} works.`,
    };
  } catch (error) {
    if (isDeliberate(error)) return { name, ok: false, detail: error.message };
    const remedy = 'Check STAGEFLAG_STORE, and that the store is running and has free space.';
    return { name, ok: false, detail: `${shown} failed (${messageOf(error)}).`, remedy };
  }
}

async function tryKey(url: string): Promise<void> {
  const store = openStore(url);
  try {
    const value = Date.now();
    await store.set(KEY, value);
    if ((await store.get(KEY)) !== value) throw new Error('what was written could not be read');
    await store.delete(KEY);
  } finally {
    await store.disconnect();
  }
}
