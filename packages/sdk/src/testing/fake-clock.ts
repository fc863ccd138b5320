import type { Clock } from '#core';

type FakeClock = Clock & {
  /** Moves time on, stopping at each alarm on the way until `settle` has dealt with what it started. */
  advance(ms: number, settle: (started: Promise<void>) => Promise<void>): Promise<void>;
};

export function fakeClock(start: number = Date.UTC(2030, 0, 1)): FakeClock {
  const alarms = new Set<{ at: number; wake: () => Promise<void> | void }>();
  let now = start;
  return {
    now: () => now,
    after(ms, wake) {
      const alarm = { at: now + ms, wake };
      alarms.add(alarm);
      return () => alarms.delete(alarm);
    },
    async advance(ms, settle) {
      const end = now + Math.round(ms);
      for (;;) {
        const [next] = [...alarms].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at);
        now = Math.max(now, next?.at ?? end);
        if (!next) return;
        alarms.delete(next);
        await settle(Promise.resolve(next.wake()));
      }
    },
  };
}
