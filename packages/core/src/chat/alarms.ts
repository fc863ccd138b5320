import type { Clock } from '../clock.ts';

export type Alarms = {
  /** When to wake a chat, in milliseconds. `undefined` is never. */
  set(id: string, due: number | undefined): void;
  has(id: string): boolean;
  size(): number;
  stop(): void;
};

const SECOND = 1000;

/** One timer for all chats. After downtime many are due at once, so only `perSecond` are woken in any second. */
export function alarms(clock: Clock, perSecond: number, wake: (id: string) => Promise<void>): Alarms {
  const dues = new Map<string, number>();
  let armed: { at: number; cancel(): void } | undefined;
  let second = { start: -Infinity, woken: 0 };
  let stopped = false;

  function arm(due: number): void {
    const at = second.woken < perSecond ? due : Math.max(due, second.start + SECOND);
    if (stopped || at >= (armed?.at ?? Infinity)) return;
    armed?.cancel();
    armed = { at, cancel: clock.after(Math.max(0, at - clock.now()), ring) };
  }

  function disarm(): void {
    armed?.cancel();
    armed = undefined;
  }

  async function ring(): Promise<void> {
    const now = clock.now();
    armed = undefined;
    if (now - second.start >= SECOND) second = { start: now, woken: 0 };
    const due = [...dues]
      .filter(([, at]) => at <= now)
      .sort(([, a], [, b]) => a - b)
      .slice(0, perSecond - second.woken);
    second.woken += due.length;
    for (const [id] of due) dues.delete(id);
    arm([...dues.values()].reduce((earliest, at) => Math.min(earliest, at), Infinity));
    await Promise.all(due.map(([id]) => wake(id)));
  }

  return {
    set(id: string, due: number | undefined): void {
      if (due === undefined) dues.delete(id);
      else dues.set(id, due);
      if (due !== undefined) arm(due);
      else if (dues.size === 0) disarm();
    },
    has: (id) => dues.has(id),
    size: () => dues.size,
    stop(): void {
      stopped = true;
      disarm();
    },
  };
}
