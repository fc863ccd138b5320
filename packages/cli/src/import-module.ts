import { register } from 'node:module';
import { pathToFileURL } from 'node:url';
import { register as registerTsx } from 'tsx/esm/api';
import { messageOf, StageflagError } from '#core';
import { isDeliberate } from './failure.ts';
import { ownModule } from './own-package.ts';

const OWN_CODE = new URL('../..', import.meta.url).pathname;
let registered = false;

/** The default export of an author's TypeScript or JavaScript file. */
export async function importDefault(path: string): Promise<unknown> {
  if (!registered) {
    // Ours goes first, so that tsx sees the format that it gives.
    register(pathToFileURL(ownModule('module-hooks')));
    registerTsx();
    registered = true;
  }
  try {
    const { default: exported } = await import(pathToFileURL(path).href);
    // CommonJS that was compiled from an ES module keeps its default export one level down.
    return exported?.__esModule ? exported.default : exported;
  } catch (cause) {
    throw new StageflagError('load_failed', `${path} did not load. ${describe(cause)}`, { cause });
  }
}

function describe(error: unknown): string {
  const message = messageOf(error);
  if (isDeliberate(error)) return message;
  if (/^Cannot find (package|module) 'stageflag'/.test(message)) {
    return 'It imports stageflag, which is not installed in its project. Install it there, or make a project with "stageflag init".';
  }
  if (/^Cannot use import statement outside|^Cannot require\(\) ES Module .*\.js in a cycle/.test(message)) {
    return 'It uses import in a CommonJS project. Rename it to .ts or .mjs, use require and module.exports, or put "type": "module" in package.json.';
  }
  return [message, ...authorFrames(error)].join('\n');
}

function authorFrames(error: unknown): string[] {
  const lines = error instanceof Error ? (error.stack?.split('\n') ?? []) : [];
  const foreign = (line: string): boolean => /node_modules|node:/.test(line) || line.includes(OWN_CODE);
  // A syntax error's place is a line of its own, above the frames.
  return lines.filter((line) => /^\s+at .*:\d+|\.[cm]?js:\d+$/.test(line) && !foreign(line));
}
