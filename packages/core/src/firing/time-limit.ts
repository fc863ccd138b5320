import { type Context, createContext, Script } from 'node:vm';
import { StageflagError } from '../errors.ts';

let caller: { script: Script; context: Context } | undefined;

/** No timer can fire while a loop spins, but the virtual machine's watchdog can stop it. */
function callWatched(code: () => unknown, timeout: number): unknown {
  caller ??= { script: new Script('code()'), context: createContext() };
  caller.context.code = code;
  try {
    return caller.script.runInContext(caller.context, { timeout, displayErrors: false });
  } finally {
    caller.context.code = undefined;
  }
}

/** Runs the steps in order under one time limit, and returns the last value that one of them gave. */
export async function runLimited(steps: (() => unknown)[], seconds: number, abort: AbortController): Promise<unknown> {
  let timer: NodeJS.Timeout | undefined;
  const tooSlow = (): Error => new StageflagError('timed_out', `The code ran for more than its ${seconds} seconds.`);
  const deadline = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(tooSlow()), seconds * 1000);
  });
  try {
    let last: unknown;
    for (const step of steps) {
      const value = await Promise.race([callWatched(step, Math.ceil(seconds * 1000)), deadline]);
      if (value !== undefined) last = value;
    }
    return last;
  } catch (error) {
    const reason =
      (error as NodeJS.ErrnoException | undefined)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? tooSlow() : error;
    abort.abort(reason);
    throw reason;
  } finally {
    clearTimeout(timer);
  }
}
