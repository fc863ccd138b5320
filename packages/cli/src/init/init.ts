import { lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { messageOf, StageflagError } from '#core';
import { ownManifest } from '../own-package.ts';
import { packSelf } from './pack.ts';
import { projectFiles } from './template.ts';

/** `stageflag init`. It writes nothing if any of its files exists already. */
export async function init(folder: string): Promise<void> {
  const tarball = `vendor/stageflag-${ownManifest().version}.tgz`;
  const files = projectFiles(packageName(folder), tarball);
  const taken = inFolder(folder, () =>
    [...Object.keys(files), tarball].filter((name) => lstatSync(join(folder, name), { throwIfNoEntry: false })),
  );
  if (taken.length > 0) {
    throw new StageflagError(
      'files_exist',
      `${resolve(folder)} already has ${taken.join(', ')}, so nothing was written. ` +
        'Name a new folder: stageflag init my-game',
    );
  }
  const contents = { ...files, [tarball]: await packSelf() };
  inFolder(folder, () => {
    for (const [name, content] of Object.entries(contents)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content, { flag: 'wx' });
    }
  });
  const move = resolve(folder) === process.cwd() ? [] : [`cd ${/^[\w./-]+$/.test(folder) ? folder : `"${folder}"`}`];
  console.log([`Made a project in ${resolve(folder)}. Next:\n`, ...move, 'npm install', 'npm run play'].join('\n  '));
}

function inFolder<Result>(folder: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    const message = `Cannot make a project in ${folder} (${messageOf(cause)}). Name a folder that you can write to.`;
    throw new StageflagError('bad_folder', message, { cause });
  }
}

function packageName(folder: string): string {
  const name = basename(resolve(folder))
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join('-');
  // A package cannot depend on one of its own name.
  return name && name !== 'stageflag' ? name : 'my-game';
}
