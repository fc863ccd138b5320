import { range } from '../range.ts';
import { approvalsOf, type Checkpoint, type TurnRecord } from '../state/head.ts';
import type { State } from '../state/state.ts';
import { reconcile } from '../state/variables.ts';
import { dropHeld, withdraw } from './approvals.ts';
import type { Live } from './live.ts';

function checkpointOf({ head }: Live, state: State, entries: TurnRecord['entries']): Checkpoint {
  return { state, kept: [...entries, ...approvalsOf(head)].map(({ id }) => id) };
}

/** The oldest turn that can be undone, once this one has begun. */
export function undoFromAt({ head, services }: Live, turn: number): number {
  return Math.max(head.undoFrom, turn - services.limits.undoTurns + 1);
}

/** Gives the newest turn its own record, and saves the state that undo goes back to. */
export async function markTurn(live: Live): Promise<void> {
  const { log, head } = live;
  const number = head.turn.number + 1;
  await Promise.all([
    log.saveTurn(head.turn),
    log.saveCheckpoint('undo', number, checkpointOf(live, head.state, [])),
    log.removeCheckpoints(range(head.undoFrom, undoFromAt(live, number))),
  ]);
}

/** Saves the point that Retry goes back to. */
export function markReply(live: Live, state: State, { number, entries }: TurnRecord): Promise<void> {
  return live.log.saveCheckpoint('retry', number, checkpointOf(live, state, entries));
}

/** Withdraws the calls that the scenario has put up for approval since the checkpoint, and returns its state. */
export async function returnTo(live: Live, { state, kept }: Checkpoint): Promise<State> {
  await dropHeld(live);
  await withdraw(live, ({ approval, request }) => request?.source === 'trigger' && !kept.includes(approval.id));
  return reconcile(state, live.table.scenario);
}
