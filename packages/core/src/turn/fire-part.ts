import type { Fired } from '../firing/fire.ts';
import { draw } from '../rules/dice.ts';
import type { Part } from '../scenario/part.ts';
import { withProgress } from '../state/state.ts';
import type { FireTask, Task } from '../state/task.ts';
import { DENIED, seekApproval } from './approval.ts';
import { callOf, isTrusted, type Ready, recordCall, type Setback, setBack } from './call.ts';
import { admitTrigger, countTimer } from './chains.ts';
import { checkCall } from './check-call.ts';
import { attempt, cancelReply, keep, logFailure } from './firing.ts';
import { reach, reviseAgenda, type Turn, viewOf } from './turn.ts';

function winsDraw(turn: Turn, { name, probability }: Part): boolean {
  if (probability === undefined) return true;
  const [value, chance] = draw(turn.state.chance, `${name}?`);
  turn.state = { ...turn.state, chance };
  return value < probability;
}

function setbackOf(name: string, { status, reason }: Fired & { status: 'refused' | 'failed' }): Setback {
  if (status === 'refused') return { code: status, reason };
  return { code: status, reason: 'It failed, and changed nothing.', detail: `${name} failed: ${reason}` };
}

/** Gives a person the result of what they asked for, and has a character react to a tool. */
function answerRequest(turn: Turn, task: FireTask, part: Part, result: string): void {
  const isTool = part.kind === 'tool';
  const shown = isTool && (part.display !== 'hidden' || isTrusted(task));
  turn.outcome = { ok: true, result: shown ? result : undefined };
  if (isTool && (task.request?.reply ?? part.reply)) turn.state = withProgress(turn.state, { replyOwed: true });
}

/** The task that comes back for the later layers is right behind their pick. */
function discardLaterLayers(turn: Turn): void {
  reviseAgenda(turn, (rest) => (rest[0]?.do === 'actions' ? rest.slice(1) : rest));
}

async function run(turn: Turn, task: FireTask, ready: Ready): Promise<Task[]> {
  const { part, args } = ready;
  const { id, name, source, depth, request } = task;
  const isTool = part.kind === 'tool';
  if (part.external) {
    turn.record = { ...turn.record, external: { name, inReply: Boolean(turn.record.replied) } };
    await reach(turn, task, 'code');
  }
  let announced = false;
  const announce = (): void => {
    announced = isTool;
    if (isTool) turn.host.emit({ type: 'calling', id, call: callOf(turn, task, ready) });
  };
  const view = { ...ready.view, state: turn.state };
  const fired = await attempt(
    turn,
    view,
    { id, name, source, depth, input: request?.id, part, given: args.given },
    announce,
  );
  if (fired.status !== 'ok') {
    logFailure(turn, name, fired);
    setBack(turn, task, setbackOf(name, fired), ready);
    if (announced && turn.record.entries.at(-1)?.id !== id) turn.host.emit({ type: 'retract', ids: [id] });
    return [];
  }

  if (isTool) recordCall(turn, task, 'ok', fired.result, ready);
  const next = keep(turn, fired);
  if (request) answerRequest(turn, task, part, fired.result);
  if (part.finalLayer && source === 'inference') discardLaterLayers(turn);
  if (part.cancelReply) cancelReply(turn);
  return next;
}

/** The one path by which any part fires. */
export async function firePart(turn: Turn, task: FireTask): Promise<Task[]> {
  if (task.reached === 'code') {
    recordCall(turn, task, 'unknown', 'Its outcome is unknown: it was cut short, and will not be run again.');
    return [];
  }
  const checked = checkCall(viewOf(turn, task.cue), task);
  if (task.request?.verdict === 'denied') return setBack(turn, task, DENIED, 'part' in checked ? checked : undefined);
  if (!('part' in checked)) return setBack(turn, task, checked);
  if (task.depth > 0 && !admitTrigger(turn, task)) return [];
  if (task.scheduled && !winsDraw(turn, checked.part)) return [];
  if (task.source === 'timer') countTimer(turn);
  const { approval } = checked.part;
  const approved = task.approved || task.request?.verdict === 'allowed';
  return approval && !approved ? seekApproval(turn, task, checked, approval) : run(turn, task, checked);
}
