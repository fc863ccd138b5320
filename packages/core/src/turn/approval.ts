import type { Approver } from '../scenario/definition.ts';
import type { Request } from '../state/input.ts';
import { playerIn } from '../state/state.ts';
import type { FireTask, Task } from '../state/task.ts';
import { callOf, type Ready, type Setback, setBack } from './call.ts';
import { reach, saveBeforeWaiting, type Turn } from './turn.ts';

export const DENIED: Setback = { code: 'denied', reason: 'It was not allowed.' };

/** A trigger waits as a request would, and keeps its acting player. */
function asRequest({ state }: Turn, { id, name, arguments: args, cue }: FireTask): Request & { id: string } {
  const acting = playerIn(state, cue.player);
  const player = acting && { id: acting.id, name: acting.name };
  return { kind: 'fire', source: 'trigger', id, name, arguments: args, player, reply: false };
}

/** A character's call holds its reply. Any other waits outside the queue, so that play goes on. */
export async function seekApproval(turn: Turn, task: FireTask, ready: Ready, approver: Approver): Promise<Task[]> {
  const approval = { ...callOf(turn, task, ready), id: task.id, approver };
  if (task.source !== 'reply') {
    await saveBeforeWaiting(turn);
    await turn.host.park(approval, { ...(task.request ?? asRequest(turn, task)), arguments: ready.args.given });
    if (task.request) turn.outcome = { ok: true, awaiting: approval.id };
    return [];
  }
  await reach(turn, task, 'approval');
  const allowed = await turn.host.ask(approval, task.reached === 'approval');
  return allowed ? [{ ...task, reached: undefined, approved: true }] : setBack(turn, task, DENIED, ready);
}
