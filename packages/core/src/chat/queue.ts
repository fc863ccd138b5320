import { randomUUID } from 'node:crypto';
import { type Outcome, refusal } from '../state/outcome.ts';

export const STOPPED = refusal('interrupted', 'The scene has stopped for now. This is kept until it goes on.');

/** Work that needs the chat to itself. */
export type Job = {
  /** A turn that `signal` stops gives the refusal `interrupted`. Its waiters then wait for the job that `resumes` it. */
  run(signal: AbortSignal): Promise<Outcome>;
  /** The ids under which callers wait for its outcome. */
  waiters?: string[];
  /** It interrupts every turn that is ahead of it. */
  urgent?: boolean;
  resumes?: boolean;
};

export type Duties = {
  /** What the chat has to do when nobody has asked for anything. */
  next(): Job | undefined;
  afterEach(): Promise<void>;
  fail(error: unknown): void;
};

/** Does a chat's work one job at a time, and tells those who wait how it went. */
export class Queue {
  readonly #duties: Duties;
  readonly #waiters = new Map<string, { resolve(outcome: Outcome): void; reject(error: Error): void }>();
  #jobs: Job[] = [];
  #suspended: string[] = [];
  #running?: AbortController;
  #working?: Promise<void>;
  #closed?: Error;

  constructor(duties: Duties) {
    this.#duties = duties;
  }

  /** Resolves when there is no more to do. Missing while there is nothing. */
  get working(): Promise<void> | undefined {
    return this.#working;
  }

  get hasJobs(): boolean {
    return this.#jobs.length > 0;
  }

  waitFor(id: string): Promise<Outcome> {
    return new Promise((resolve, reject) =>
      this.#closed ? reject(this.#closed) : this.#waiters.set(id, { resolve, reject }),
    );
  }

  settle(waiters: Iterable<string>, outcome: Outcome): void {
    for (const id of [...waiters]) {
      this.#waiters.get(id)?.resolve(outcome);
      this.#waiters.delete(id);
    }
  }

  /** Runs between turns, in the order asked. `id` is the one under which the caller waits. */
  add(run: Job['run'], { urgent, id = randomUUID() }: Pick<Job, 'urgent'> & { id?: string } = {}): Promise<Outcome> {
    const outcome = this.waitFor(id);
    this.#jobs.push({ run, waiters: [id], urgent });
    if (urgent) this.interrupt();
    void this.wake();
    return outcome;
  }

  interrupt(): void {
    this.#running?.abort();
  }

  /** Never rejects. */
  wake(): Promise<void> {
    // The work starts a tick later, so that it cannot end before it is noted here.
    this.#working ??= Promise.resolve().then(() => this.#work());
    return this.#working;
  }

  /** Stops the job that is running, runs no other, and fails all who wait. */
  close(reason: Error): void {
    this.#closed ??= reason;
    this.#running?.abort(reason);
    for (const waiter of this.#waiters.values()) waiter.reject(reason);
    this.#waiters.clear();
    this.#jobs = [];
  }

  #next(): Job | undefined {
    return this.#closed ? undefined : (this.#jobs.shift() ?? this.#duties.next());
  }

  async #run({ run, waiters = [], resumes }: Job): Promise<void> {
    const waiting = resumes ? this.#suspended.splice(0) : waiters;
    this.#running = new AbortController();
    if (this.#jobs.some(({ urgent }) => urgent)) this.interrupt();
    const outcome = await run(this.#running.signal);
    await this.#duties.afterEach();
    if (!outcome.ok && outcome.code === 'interrupted') this.#suspended.push(...waiting);
    else this.settle(waiting, outcome);
  }

  async #work(): Promise<void> {
    try {
      for (let job = this.#next(); job; job = this.#next()) await this.#run(job);
      // Whoever still waits does so for a chat that is paused or stopping, or for a turn that was taken back.
      this.settle(this.#waiters.keys(), STOPPED);
    } catch (error) {
      this.#duties.fail(error);
    }
    this.#suspended = [];
    this.#working = this.#running = undefined;
  }
}
