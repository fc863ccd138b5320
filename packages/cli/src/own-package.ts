import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

type Manifest = {
  version: string;
  dependencies: Record<string, string>;
  devDependencies: Record<string, string>;
  peerDependencies: Record<string, string>;
  scripts: Record<string, string>;
};

/** Whether this is a checkout that runs unbuilt. */
export const fromSource = import.meta.url.endsWith('.ts');

/** The folder of the running stageflag. Its code is as deep in `packages` as in `dist`. */
export const ownRoot = fileURLToPath(new URL('../../..', import.meta.url));

export function ownManifest(): Manifest {
  return JSON.parse(readFileSync(join(ownRoot, 'package.json'), 'utf8'));
}

/** The path of one of the command's own modules. */
export function ownModule(name: string): string {
  return fileURLToPath(new URL(`${name}.${fromSource ? 'ts' : 'js'}`, import.meta.url));
}
