import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** The package that holds each supported compiler. */
export const COMPILERS = { '5.9': 'typescript-5', '7': 'typescript' };

export function tsc(compiler: string, directory: string, ...flags: string[]): string {
  const program = join(ROOT, 'node_modules', compiler, 'bin/tsc');
  const run = spawnSync(process.execPath, [program, '--pretty', 'false', ...flags], {
    cwd: directory,
    encoding: 'utf8',
  });
  if (run.error || run.signal || run.stderr)
    throw new Error(`tsc did not finish: ${run.error ?? run.signal ?? run.stderr}`);
  return run.stdout;
}

/**
 * An author's strict project in a temporary folder, with stageflag's built declarations installed. As under pnpm,
 * the project cannot import stageflag's own dependencies.
 */
export function createProject(): string {
  const project = mkdtempSync(join(tmpdir(), 'stageflag-types-'));
  const installed = join(project, 'node_modules/stageflag');
  mkdirSync(installed, { recursive: true });
  cpSync(join(ROOT, 'package.json'), join(installed, 'package.json'));
  symlinkSync(join(ROOT, 'node_modules'), join(installed, 'node_modules'), 'junction');
  const write = (path: string, json: object): void => writeFileSync(path, JSON.stringify(json));
  write(join(installed, 'tsconfig.json'), {
    extends: join(ROOT, 'tsconfig.build.json'),
    compilerOptions: { outDir: 'dist', emitDeclarationOnly: true, noCheck: true },
    include: [join(ROOT, 'packages/sdk/src')],
  });
  tsc(COMPILERS[7], installed);
  write(join(project, 'package.json'), { type: 'module' });
  write(join(project, 'tsconfig.json'), {
    compilerOptions: {
      target: 'es2023',
      module: 'nodenext',
      types: [],
      strict: true,
      noUncheckedIndexedAccess: true,
      allowImportingTsExtensions: true,
      skipLibCheck: true,
      declaration: true,
      // Without emitting, the compiler skips declarations as soon as any file has an error.
      emitDeclarationOnly: true,
      outDir: 'out',
    },
  });
  return project;
}
