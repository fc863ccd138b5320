import { existsSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'libsql';
import { expect, it, onTestFinished, vi } from 'vitest';
import { fillDisk, lockSqlite, scratchFile } from '../support/stores.ts';
import { failed, inUse, otherProcess, recordsOf, store } from './opened.ts';

async function opened(path = scratchFile()) {
  const keyv = store(`sqlite:${path}`);
  return { path, keyv, records: await recordsOf(keyv) };
}

it.skipIf(process.platform === 'win32')('creates its folder and files for their owner only', async () => {
  const { path, records } = await opened(scratchFile("new/player's saves/store.db"));
  await records.write('a', 1);
  const folder = dirname(path);
  expect(readdirSync(folder)).toEqual(['store.db', 'store.db-shm', 'store.db-wal', 'store.db.lock']);
  for (const name of ['.', ...readdirSync(folder)]) expect(statSync(join(folder, name)).mode & 0o077).toBe(0);
});

it('saves pending writes into one closed file on disconnecting', async () => {
  const path = scratchFile();
  const keyv = store(`sqlite:${path}`);
  await keyv.set('a', 1);
  const [deleted] = await Promise.all([keyv.delete('a'), keyv.disconnect()]);
  expect(deleted).toBe(true);
  expect(existsSync(`${path}-wal`)).toBe(false);
  await expect(keyv.get('a')).rejects.toMatchObject(failed);
  expect(await store(`sqlite:${path}`).get('a')).toBeUndefined();
});

it('commits the writes of one tick together', async () => {
  const { keyv, records } = await opened();
  const exec = vi.spyOn(keyv.store.sqliteFile.db, 'exec');
  await Promise.all(Array.from({ length: 300 }, (_, chat) => records.write(`head:${chat}`, chat)));
  expect(exec.mock.calls.filter(([sql]) => sql === 'COMMIT')).toHaveLength(1);
});

it('rejects writes while another program has the file locked, then recovers', async () => {
  const { path, records } = await opened();
  await records.write('a', 1);
  const unlock = lockSqlite(path);
  await expect(records.write('a', 2)).rejects.toMatchObject({
    ...failed,
    message: expect.stringContaining('is locked'),
  });
  expect(await records.read('a')).toBe(1);
  unlock();
  await records.write('a', 3);
  expect(await records.read('a')).toBe(3);
});

it('rejects writes while the disk is full, then recovers', async () => {
  const { keyv, records } = await opened();
  const long = 'x'.repeat(50_000);
  await records.write('a', 1);
  const freeSpace = fillDisk(keyv);
  await expect(records.write('a', long)).rejects.toMatchObject({
    ...failed,
    message: expect.stringContaining('disk is full'),
  });
  expect(await records.read('a')).toBe(1);
  freeSpace();
  await records.write('a', long);
  expect(await records.read('a')).toBe(long);
});

it('clears removed and overwritten text from its files within seconds', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const { path, records } = await opened();
  const onDisk = () => [path, `${path}-wal`].map((file) => readFileSync(file, 'latin1')).join('');
  const keys = Array.from({ length: 600 }, (_, index) => `step:${index}`);
  const say = (word: string, index: number) => `${word} `.repeat(1 + ((index * 37) % (index % 20 ? 90 : 3000)));
  await Promise.all(keys.map((key, index) => records.write(key, say(index % 3 ? 'secret' : 'kept', index))));
  vi.advanceTimersByTime(5000);
  expect(onDisk().includes('secret')).toBe(true);

  await records.remove(keys.filter((_, index) => index % 3 === 1));
  await Promise.all(keys.filter((_, index) => index % 3 === 2).map((key) => records.write(key, 'erased')));
  vi.advanceTimersByTime(5000);
  expect(onDisk().split('secret').length - 1).toBe(0);
  expect(await records.read('step:0')).toBe('kept ');
});

it('refuses a second owner of the file under any name, until the first closes', async () => {
  const { path, records } = await opened();
  const link = scratchFile('link.db');
  symlinkSync(path, link);
  await expect(opened(link)).rejects.toMatchObject({ ...inUse, message: expect.stringContaining('store.db') });
  await records.close();
  await opened(link);
});

it('refuses a second process, and after kill -9 opens at once with every acknowledged write', async () => {
  const path = scratchFile();
  const other = await otherProcess(`sqlite:${path}`);
  await expect(opened(path)).rejects.toMatchObject(inUse);
  const acknowledged = await other.kill();
  const { records } = await opened(path);
  expect(await records.read('count')).toBeOneOf([acknowledged, acknowledged + 1]);
});

it('can be backed up while its owner writes', async () => {
  const path = scratchFile();
  const backup = scratchFile('backup.db');
  await otherProcess(`sqlite:${path}`);
  const db = new Database(path, { timeout: 5000 });
  db.exec(`VACUUM INTO '${backup}'`);
  db.close();
  expect(await (await opened(backup)).records.read('count')).toBeGreaterThan(0);
});
