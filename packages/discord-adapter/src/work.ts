import { hasCode, type Logger, messageOf } from '#core';
import { Halted } from './errors.ts';

/** Everything that the plugin has under way. No error leaves it: each is logged. */
export class Work {
  readonly #logger: Logger;
  readonly #waiters: (() => void)[] = [];
  #running = 0;

  constructor(logger: Logger) {
    this.#logger = logger;
  }

  /** Runs a task that `settled` waits for. Never rejects. */
  async run(what: string, task: () => unknown, chat?: string): Promise<void> {
    this.#running++;
    try {
      await task();
    } catch (error) {
      this.report(what, error, chat);
    } finally {
      this.#leave();
    }
  }

  /** From inside `run`, waits for something that `settled` should not: a turn can last minutes. */
  async aside<Value>(promise: Promise<Value>): Promise<Value> {
    this.#leave();
    try {
      return await promise;
    } finally {
      this.#running++;
    }
  }

  /** A discord.js error holds the request's text and a webhook's token, so only its message is logged. */
  report(what: string, error: unknown, chat?: string): void {
    if (error instanceof Halted || hasCode(error, 'no_chat', 'engine_closed')) return;
    const { code } = Object(error);
    this.#logger.error({ ...(chat && { chat }), ...(code && { code }) }, `Could not ${what}: ${messageOf(error)}`);
  }

  async settled(): Promise<void> {
    do {
      if (this.#running > 0) await new Promise<void>((resolve) => this.#waiters.push(resolve));
      await new Promise(setImmediate);
    } while (this.#running > 0);
  }

  #leave(): void {
    if (--this.#running === 0) for (const wake of this.#waiters.splice(0)) wake();
  }
}

/** Runs tasks one after another, in the order given. Its promises never reject. */
export type Lane = (what: string, task: () => unknown) => Promise<void>;

export function createLane(work: Work, chat?: string): Lane {
  let last = Promise.resolve();
  return (what: string, task: () => unknown): Promise<void> => {
    const before = last;
    last = work.run(what, () => before.then(task), chat);
    return last;
  };
}
