// Plays 50,000 turns over 5,000 chats on SQLite, and prints the live heap after every 5,000. Needs --expose-gc.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DEFAULT_LIMITS } from '#core';
import { soakTrial } from '../../test/faults/soak.ts';

const { gc } = globalThis;
if (!gc) throw new Error('Run this with node --expose-gc.');

const folder = mkdtempSync(join(tmpdir(), 'stageflag-soak-'));
const megabytes = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(1)} MB`;

try {
  const result = await soakTrial(`sqlite:${join(folder, 'chats.sqlite')}`, 5000, 10, DEFAULT_LIMITS.idleChats, () => {
    gc();
    const { heapUsed, rss } = process.memoryUsage();
    console.log(`heap ${megabytes(heapUsed)}, resident ${megabytes(rss)}`);
  });
  console.log(result);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
