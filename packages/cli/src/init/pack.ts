import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';
import { createTarGzip, type TarFileInput } from 'nanotar';
import { fromSource, ownManifest, ownRoot } from '../own-package.ts';

/** The running stageflag as an npm tarball. It is built already, so it has no scripts to run. */
export function packSelf(): Promise<Uint8Array> {
  const files: TarFileInput[] = [
    { name: 'package.json', data: JSON.stringify({ ...ownManifest(), scripts: undefined }, null, 2) },
    { name: 'LICENSE', data: readFileSync(join(ownRoot, 'LICENSE')) },
    ...(fromSource ? build() : readDist(join(ownRoot, 'dist'))),
  ];
  return createTarGzip(files.map((file) => ({ ...file, name: `package/${file.name}` })));
}

/** A checkout's own `dist` may be older than the source that is running. */
function build(): TarFileInput[] {
  const folder = mkdtempSync(join(tmpdir(), 'stageflag-build-'));
  try {
    const flags = ['--project', 'tsconfig.build.json', '--noCheck', '--outDir', folder];
    execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...flags], { cwd: ownRoot, stdio: 'inherit' });
    return readDist(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function readDist(folder: string): TarFileInput[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => ({ name: `dist/${path.replaceAll(sep, '/')}`, data: readFileSync(join(folder, path)) }));
}
