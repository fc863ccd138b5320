import { StageflagError } from '#core';
import type { Discord, LoggedRequest } from './discord.ts';
import type { World } from './world.ts';

export type Until = Discord['until'];

/** Checks at every change, so that no passing state is missed, and on a timer, for conditions about other things. */
export function createUntil(world: World, refusals: LoggedRequest[]): Until {
  return <T>(condition: () => T, timeoutMs = 15_000) =>
    new Promise<Exclude<NonNullable<T>, false | 0 | ''>>((resolve, reject) => {
      const deadline = Date.now() + timeoutMs;
      const timer = setInterval(check, 10).unref();
      world.listeners.add(check);
      check();

      function check(): void {
        try {
          const result = condition();
          if (!result && Date.now() < deadline) return;
          if (!result) throw timedOut(condition, timeoutMs, refusals);
          resolve(result as Exclude<NonNullable<T>, false | 0 | ''>);
        } catch (error) {
          reject(error);
        }
        clearInterval(timer);
        world.listeners.delete(check);
      }
    });
}

function timedOut(condition: () => unknown, timeoutMs: number, refusals: LoggedRequest[]): StageflagError {
  const latest = refusals.slice(-3).map(({ method, path, error }) => `\nDiscord refused ${method} ${path}: ${error}`);
  return new StageflagError('timeout', `Still not true after ${timeoutMs} ms: ${condition}${latest.join('')}`);
}
