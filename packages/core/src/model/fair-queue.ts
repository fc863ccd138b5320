export type FairQueue = {
  /** Waits for a place, and returns the way to give it back. */
  enter(owner: string, signal: AbortSignal): Promise<() => void>;
  hasRoom(): boolean;
  counts(): { running: number; waiting: number };
};

/** At most `size` at once. Owners who wait take turns, so that a busy one cannot starve the rest. */
export function fairQueue(size: number): FairQueue {
  // A Map keeps its order, so the owner who was served longest ago is always first.
  const lines = new Map<string, Set<() => void>>();
  let running = 0;

  function leave(): void {
    const [owner, line] = lines.entries().next().value ?? [];
    const [next] = line ?? [];
    if (owner === undefined || !line || !next) return void running--;
    line.delete(next);
    lines.delete(owner);
    if (line.size > 0) lines.set(owner, line);
    next();
  }

  function wait(owner: string, signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const line = lines.get(owner) ?? new Set();
      const admit = (): void => {
        signal.removeEventListener('abort', giveUp);
        resolve();
      };
      const giveUp = (): void => {
        line.delete(admit);
        if (line.size === 0) lines.delete(owner);
        reject(signal.reason);
      };
      lines.set(owner, line.add(admit));
      signal.addEventListener('abort', giveUp, { once: true });
    });
  }

  return {
    async enter(owner: string, signal: AbortSignal): Promise<() => void> {
      signal.throwIfAborted();
      if (running < size) running++;
      else await wait(owner, signal);
      return leave;
    },
    hasRoom: () => running < size,
    counts: () => ({ running, waiting: [...lines.values()].reduce((sum, line) => sum + line.size, 0) }),
  };
}
