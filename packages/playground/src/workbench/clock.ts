import { type Clock, realClock } from '#core';

type Alarm = { due: number; wake: () => Promise<void> | void; disarm: () => void };

type SkippingClock = Clock & {
  /** Moves time on, waking each alarm on the way at its own moment. */
  skip(seconds: number): Promise<void>;
};

/** Real time, plus all that has been skipped. */
export function skippingClock(): SkippingClock {
  const alarms = new Set<Alarm>();
  let skipped = 0;
  const now = (): number => realClock.now() + skipped;

  function cancel(alarm: Alarm): void {
    alarm.disarm();
    alarms.delete(alarm);
  }

  function ring(alarm: Alarm): Promise<void> | void {
    cancel(alarm);
    return alarm.wake();
  }

  function arm(alarm: Alarm): void {
    alarm.disarm();
    alarm.disarm = realClock.after(Math.max(0, alarm.due - now()), () => ring(alarm));
  }

  function jumpTo(time: number): void {
    skipped += Math.max(0, time - now());
    alarms.forEach(arm);
  }

  return {
    now,
    after(ms: number, wake: Alarm['wake']): () => void {
      const alarm = { due: now() + ms, wake, disarm: () => {} };
      alarms.add(alarm);
      arm(alarm);
      return () => cancel(alarm);
    },
    async skip(seconds: number): Promise<void> {
      const end = now() + seconds * 1000;
      const next = (): Alarm | undefined => [...alarms].sort((a, b) => a.due - b.due).find(({ due }) => due <= end);
      for (let alarm = next(); alarm; alarm = next()) {
        jumpTo(alarm.due);
        await ring(alarm);
      }
      jumpTo(end);
    },
  };
}
