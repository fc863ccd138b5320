import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { expect, it } from 'vitest';
import { scratchFile } from '../support/stores.ts';
import { failed, recordsOf, store } from './opened.ts';

function refusal(url: string) {
  try {
    store(url);
  } catch (error) {
    return error;
  }
}

it.each([
  '',
  'saves.db',
  'sqlite:',
  'sqlite::memory:',
  'memory:x',
  'postgres://me:hunter2@127.0.0.1/db',
  'redis://',
  'redis://:hunter2@127.0.0.1:port',
  'redis://:hunter2@127.0.0.1/saves',
  'redis://:hunter2%@127.0.0.1',
  'redis://:hunter2%ff@127.0.0.1',
  'redis://me:12#hunter2@127.0.0.1',
  'rediss://:hunter2/@127.0.0.1',
])('refuses the URL "%s" without repeating it', (url) => {
  const error = refusal(url);
  expect(error).toMatchObject({ code: 'bad_store', message: expect.stringContaining('redis://') });
  expect(inspect(error)).not.toContain('hunter2');
});

it('refuses a file that is no database, and leaves it as it is', () => {
  const path = scratchFile('notes.txt');
  const notes = 'The innkeeper owes us three gold.\n'.repeat(50);
  writeFileSync(path, notes);
  expect(refusal(`sqlite:${path}`)).toMatchObject({
    ...failed,
    message: expect.stringMatching(/notes\.txt.*not a database.*backup/),
  });
  expect(readFileSync(path, 'utf8')).toBe(notes);
});

it('refuses a path where no file can be written', () => {
  const file = scratchFile('file');
  const folder = scratchFile('folder');
  writeFileSync(file, '');
  mkdirSync(folder);
  for (const path of [join(file, 'store.db'), folder]) {
    expect(refusal(`sqlite:${path}`)).toMatchObject({ ...failed, message: expect.stringContaining('can write to') });
  }
});

it('reads sqlite://path as sqlite:path', async () => {
  const path = scratchFile();
  await store(`sqlite://${path}`).set('a', 1);
  expect(await store(`sqlite:${path}`).get('a')).toBe(1);
});

it('refuses several shards on SQLite or memory', async () => {
  for (const url of ['memory:', `sqlite:${scratchFile()}`]) {
    const opening = recordsOf(store(url), { shard: { id: 0, count: 2 } });
    await expect(opening).rejects.toMatchObject({ code: 'bad_store', message: expect.stringContaining('redis://') });
  }
});

it('needs neither driver until it is used, and says how to install the one for Redis', () => {
  const project = scratchFile('project');
  for (const path of ['errors.ts', 'store/keyv'])
    cpSync(join('packages/core/src', path), join(project, path), { recursive: true });
  mkdirSync(join(project, 'node_modules'));
  symlinkSync(realpathSync('node_modules/keyv'), join(project, 'node_modules/keyv'), 'junction');
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  const main = join(project, 'main.ts');
  writeFileSync(
    main,
    `import { openStore } from './store/keyv/open.ts';
    openStore('memory:');
    try { openStore('redis://127.0.0.1'); } catch (error) { console.log(error.code, error.message); }`,
  );
  const env = { ...process.env, NODE_PATH: '' };
  expect(execFileSync(process.execPath, ['--import', 'tsx', main], { env, encoding: 'utf8' })).toMatch(
    /^bad_store .*npm install @keyv\/redis/,
  );
});
