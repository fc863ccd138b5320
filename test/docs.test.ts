import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { COMPILERS, tsc } from './types/project.ts';

const root = fileURLToPath(new URL('..', import.meta.url));
const pages = [
  'README.md',
  'CONTRIBUTING.md',
  'CHANGELOG.md',
  ...readdirSync(join(root, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const read = (page) => readFileSync(join(root, page), 'utf8');

/** A page's blocks make one module, except that a first line such as `// bot.ts` goes on in that file. */
function modulesOf(page) {
  const modules = new Map();
  let name = 'page.ts';
  for (const [, code] of read(page).matchAll(/^```ts\r?\n(.*?)^```/gms)) {
    name = /^\/\/ ([\w.-]+\.ts)\b/.exec(code)?.[1] ?? name;
    modules.set(name, `${modules.get(name) ?? ''}${code}`);
  }
  return modules;
}

test('the code on every page compiles', { timeout: 120_000 }, () => {
  // Inside the checkout, so that `stageflag` resolves to its source.
  const folder = join(root, '.stageflag', `docs-${process.pid}`);
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const files = pages.flatMap((page) => [...modulesOf(page)].map(([name, code]) => [join(folder, page, name), code]));
  for (const [path, code] of files) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, code);
  }
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ extends: '../../tsconfig.json', include: ['.'] }));
  expect(files.length).toBeGreaterThan(10);
  expect(tsc(COMPILERS[7], folder)).toBe('');
});

test('every link leads to a file, and to a heading that is there', () => {
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.+)$/gm)].map(([, title]) =>
      title
        .trim()
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)\s]+))?\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(join(root, target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test('the README lists every page of the manual', () => {
  expect(pages.filter((page) => page.startsWith('docs/') && !read('README.md').includes(`(${page})`))).toEqual([]);
});
