/** The engine's only source of time, so that tests can move it by hand. */
export interface Clock {
  /** Milliseconds since 1970. */
  now(): number;
  /** Calls `wake` after `ms`, unless the returned function is called first. A fake clock may await what it returns. */
  after(ms: number, wake: () => Promise<void> | void): () => void;
}

/** Node fires a longer timeout at once. */
export const LONGEST_MS = 2 ** 31 - 1;

export const realClock: Clock = {
  now: Date.now,
  after(ms: number, wake: () => unknown): () => void {
    const timer = setTimeout(wake, Math.min(Math.ceil(ms), LONGEST_MS));
    return () => clearTimeout(timer);
  },
};
