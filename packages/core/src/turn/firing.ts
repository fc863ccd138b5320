import { setImmediate } from 'node:timers/promises';
import { type Cause, type Fired, fire } from '../firing/fire.ts';
import type { View } from '../firing/table.ts';
import { withProgress } from '../state/state.ts';
import { type Task, withoutReply } from '../state/task.ts';
import { changesBetween } from './changes.ts';
import { addEntry, reviseAgenda, saveBeforeWaiting, type Turn, withdrawEntries } from './turn.ts';

/**
 * Runs a firing, and records how it went. Nothing is kept until `keep`. If its code has to be waited for, the turn so
 * far is stored and shown meanwhile, and then `onWait` is called.
 */
export async function attempt(turn: Turn, view: View, cause: Cause, onWait?: () => void): Promise<Fired> {
  const { name, source, part } = cause;
  const firing = fire(view, cause, turn.record.number);
  if (!(await Promise.race([firing, setImmediate()])))
    await saveBeforeWaiting(turn)
      .then(onWait)
      .finally(() => firing);
  const fired = await firing;
  const outcome =
    fired.status === 'ok'
      ? { changes: changesBetween(view.state, fired.state) }
      : { changes: [], reason: fired.reason };
  turn.host.trace({ type: 'firing', name, listener: !part, source, status: fired.status, ...outcome });
  return fired;
}

/** An author's code that fails is a fault for the log. */
export function logFailure({ table }: Turn, name: string, fired: Fired): void {
  if (fired.status !== 'failed') return;
  table.logger.error({ chat: table.id, part: name, err: fired.error }, 'A firing failed, and changed nothing.');
}

/** Makes a firing's changes the turn's own, and returns the tasks that follow from it. */
export function keep(turn: Turn, { state, draft }: Fired & { status: 'ok' }): Task[] {
  const ends = state.ended && !turn.state.ended;
  turn.state = state;
  turn.unsaved = true;
  for (const entry of draft.entries) addEntry(turn, entry);
  if (ends) reviseAgenda(turn, () => []);
  return ends ? draft.telling : [...draft.telling, ...draft.triggers];
}

/** Drops the pending or running reply, and withdraws its text. What its calls did stays. */
export function cancelReply(turn: Turn): void {
  const running = turn.state.agenda.find((task) => task.do === 'round');
  if (running) withdrawEntries(turn, (entry) => entry.kind === 'character' && entry.reply === running.reply);
  reviseAgenda(turn, withoutReply);
  turn.state = withProgress(turn.state, { replyOwed: false });
  turn.reply = undefined;
}
