import { type Context, createContext, Script } from 'node:vm';
import { LONGEST_MS } from '../clock.ts';
import { StageflagError } from '../errors.ts';
import { type Scope, within } from './scope.ts';

let caller: { script: Script; context: Context } | undefined;

/**
 * No timer can fire while a loop spins, but the virtual machine's watchdog can stop it. That skips every `finally`
 * inside, and reaches only as far as the code's first `await`.
 */
function callWatched(code: () => unknown, ms: number): unknown {
  caller ??= { script: new Script('code()'), context: createContext() };
  caller.context.code = code;
  try {
    return caller.script.runInContext(caller.context, { timeout: Math.max(1, Math.ceil(ms)), displayErrors: false });
  } finally {
    caller.context.code = undefined;
  }
}

function wasStopped(error: unknown): boolean {
  return Object(error).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
}

/** Runs the steps in order under one time limit, and returns the last value that one of them gave. */
export async function runLimited(scope: Scope, steps: (() => unknown)[], abort: AbortController): Promise<unknown> {
  const { firingSeconds } = scope.table.limits;
  const tooSlow = (): Error =>
    new StageflagError('timed_out', `The code ran for more than its ${firingSeconds} seconds.`);
  const limit = Math.min(firingSeconds * 1000, LONGEST_MS);
  const end = performance.now() + limit;
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(tooSlow()), limit);
  });
  try {
    let last: unknown;
    for (const step of steps) {
      const value = await Promise.race([within(scope, () => callWatched(step, end - performance.now())), deadline]);
      if (performance.now() > end) throw tooSlow();
      if (value !== undefined) last = value;
    }
    return last;
  } catch (error) {
    const reason = wasStopped(error) ? tooSlow() : error;
    abort.abort(reason);
    throw reason;
  } finally {
    clearTimeout(timer);
  }
}
