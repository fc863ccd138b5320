import type { Limits } from '../limits.ts';
import { withProgress } from '../state/state.ts';
import type { FireTask } from '../state/task.ts';
import { noteProblem, type Turn } from './turn.ts';

function reached({ table }: Turn, limit: keyof Limits, consequence: string): string {
  return `${consequence}: the limit ${limit} (${table.limits[limit]}) was reached.`;
}

/** Records that a chain ends at one of the limits. */
export function noteLimit(turn: Turn, limit: keyof Limits, consequence: string): void {
  noteProblem(turn, 'limit', reached(turn, limit, consequence));
}

/** Counts a trigger, and says whether it is within the limits. */
export function admitTrigger(turn: Turn, { name, depth }: FireTask): boolean {
  const { triggerDepth, triggersPerTurn } = turn.table.limits;
  const triggers = turn.state.progress.triggers + 1;
  turn.state = withProgress(turn.state, { triggers });
  if (depth <= triggerDepth && triggers <= triggersPerTurn) return true;
  noteLimit(turn, depth > triggerDepth ? 'triggerDepth' : 'triggersPerTurn', `${name} was not triggered`);
  return false;
}

/** The last timer in a row still fires. It is no fault that a chat has gone quiet, so nothing is logged. */
export function countTimer(turn: Turn): void {
  turn.state = { ...turn.state, timersInARow: turn.state.timersInARow + 1 };
  if (turn.state.timersInARow !== turn.table.limits.timersInARow) return;
  const message = reached(turn, 'timersInARow', 'Timers wait for a player now');
  turn.host.trace({ type: 'problem', code: 'limit', message });
}
