import { hasCode, messageOf, StageflagError } from '../errors.ts';
import { approvalsOf, type Head } from '../state/head.ts';
import { addressOf, type Live, retire } from './live.ts';
import type { Services } from './services.ts';
import { nextWake } from './timers.ts';

const RECOVERY_MS = 5000;
const TROUBLE = "The bot's storage is failing. The scene is safe, and goes on by itself once that is mended.";

type Around = {
  /** Writes the records that the new head relies on. */
  first?(): Promise<unknown>;
  /** Runs in the same tick as the change becomes known. */
  stored?(): void;
};

/** The members of `list` whose ids are not in `other`. */
export function missingFrom<Item extends { id: string }>(other: readonly Item[], list: readonly Item[]): Item[] {
  const ids = new Set(other.map(({ id }) => id));
  return list.filter(({ id }) => !ids.has(id));
}

export function retract({ emit }: Live, gone: readonly { id: string }[]): void {
  if (gone.length > 0) emit({ type: 'retract', ids: gone.map(({ id }) => id) });
}

/** Tells listeners what a commit changed: the entries taken back, the new ones, and the calls that began to wait. */
export function announce(live: Live, before: Head, after: Head): void {
  if (after.turn.number <= before.turn.number) retract(live, missingFrom(after.turn.entries, before.turn.entries));
  for (const entry of after.turn.entries) if (entry.seq > before.seq) live.emit({ type: 'entry', entry });
  for (const approval of missingFrom(approvalsOf(before), approvalsOf(after)))
    live.emit({ type: 'approval', approval });
}

/**
 * Changes the head, one change at a time, and returns it as it was. Nothing is shown, or believed in memory, before it
 * is stored.
 */
export function commit(live: Live, change: (head: Head) => Head, { first, stored }: Around = {}): Promise<Head> {
  const { directory, ledger } = live.services;
  return live.commits(async () => {
    if (live.broken) throw live.broken;
    const before = live.head;
    const head = { ...change(before), usage: live.usage };
    try {
      const mayBeDue = head.state !== before.state || head.status !== before.status;
      if (mayBeDue) await directory.note(addressOf(live), nextWake(live, head));
      await Promise.all([live.log.commit(head, first), ledger.save().catch(() => {})]);
    } catch (error) {
      throw breakDown(live, error);
    }
    live.head = head;
    stored?.();
    announce(live, before, head);
    return before;
  });
}

export function recoverSoon({ alarms, clock }: Services, id: string): void {
  alarms.set(id, clock.now() + RECOVERY_MS);
}

/** A failed write may have landed, so the chat is given up, and read again a little later. */
export function breakDown(live: Live, cause: unknown): Error {
  if (live.broken) return live.broken;
  const { services, told } = live;
  const error = new StageflagError('store_failed', messageOf(cause), { cause });
  services.counts.storeFailures++;
  const unexpected = hasCode(cause, 'store_failed') ? {} : { err: cause };
  services.logger.error({ chat: live.id, code: error.code, ...unexpected }, error.message);
  retire(live, error);
  recoverSoon(services, live.id);
  if (!told.trouble) live.emit({ type: 'notice', code: 'store_failed', text: TROUBLE });
  told.trouble ??= 'told';
  live.emit({ type: 'idle' });
  return error;
}
