import { messageOf, StageflagError } from '../errors.ts';
import type { Head } from '../state/head.ts';
import { addressOf, type Live } from './live.ts';
import { nextWake } from './timers.ts';

const RECOVERY_MS = 5000;

/** Tells listeners what a commit changed: the entries taken back, the new ones, and the calls that began to wait. */
export function announce({ emit }: Live, before: Head, after: Head): void {
  const kept = new Set(after.turn.entries.map(({ id }) => id));
  const gone = after.turn.number > before.turn.number ? [] : before.turn.entries.filter(({ id }) => !kept.has(id));
  if (gone.length > 0) emit({ type: 'retract', ids: gone.map(({ id }) => id) });
  for (const entry of after.turn.entries) if (entry.seq > before.seq) emit({ type: 'entry', entry });
  for (const { approval } of after.approvals) {
    if (!before.approvals.some((known) => known.approval.id === approval.id)) emit({ type: 'approval', approval });
  }
}

/** Changes the head, one change at a time. Nothing is shown, or believed in memory, before it is stored. */
export function commit(live: Live, change: (head: Head) => Head, stored?: () => void): Promise<void> {
  return live.commits(async () => {
    if (live.broken) throw live.broken;
    const before = live.head;
    const head = { ...change(before), usage: live.usage };
    try {
      if (head.state !== before.state || head.status !== before.status)
        await live.services.directory.note(addressOf(live), nextWake(live, head));
      await live.log.commit(head);
    } catch (error) {
      throw breakDown(live, error);
    }
    live.head = head;
    announce(live, before, head);
    stored?.();
  });
}

/** Stops everything that the chat is doing in memory, and fails all who wait on it. */
export function retire(live: Live, reason: Error): void {
  live.broken ??= reason;
  live.interrupt?.abort(reason);
  live.summarising?.abort.abort(reason);
  for (const cancel of live.deadlines.values()) cancel();
  for (const waiter of live.waiters.values()) waiter.reject(reason);
  live.deadlines.clear();
  live.waiters.clear();
  live.jobs = [];
}

export function recoverSoon({ services, id }: Pick<Live, 'services' | 'id'>): void {
  services.alarms.set(id, services.clock.now() + RECOVERY_MS);
}

/** A failed write may have landed, so the chat is given up, and read again a little later. */
export function breakDown(live: Live, cause: unknown): Error {
  if (live.broken) return live.broken;
  const error = new StageflagError('store_failed', messageOf(cause), { cause });
  live.services.counts.storeFailures++;
  live.services.logger.error({ chat: live.id, code: error.code }, error.message);
  if (!live.troubled) {
    live.emit({
      type: 'notice',
      code: 'store_failed',
      text: "The bot's storage is failing. The scene is safe, and goes on by itself once that is mended.",
    });
  }
  live.troubled = true;
  retire(live, error);
  recoverSoon(live);
  return error;
}
