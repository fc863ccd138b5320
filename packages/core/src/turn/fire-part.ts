import { messageOf } from '../errors.ts';
import { notYet } from '../firing/after.ts';
import { speakerIn } from '../firing/cast.ts';
import { witnessesIn } from '../firing/messages.ts';
import { mayUse, offer, offerByHand, offerForMessage, unknownPart } from '../firing/offer.ts';
import { findPart } from '../firing/parts.ts';
import { shownArguments, withArguments } from '../firing/read.ts';
import type { View } from '../firing/table.ts';
import { draw } from '../rules/dice.ts';
import type { Json } from '../rules/json.ts';
import { excuse, explain, type Offer } from '../scenario/offer.ts';
import type { Part } from '../scenario/part.ts';
import { type Arguments, readArguments } from '../scenario/read-arguments.ts';
import type { Call, CallStatus } from '../state/entry.ts';
import { type RefusalCode, refusal } from '../state/outcome.ts';
import { playerIn, presentPlayers, withProgress } from '../state/state.ts';
import type { FireTask, Task } from '../state/task.ts';
import { attempt, cancelReply, keep } from './firing.ts';
import { addEntry, noteProblem, reviseAgenda, type Turn, viewOf } from './turn.ts';

/** Why a part did not fire. `reason` is for models and players, `detail` for game masters. */
type Setback = { code: RefusalCode; reason: string; detail?: string };
type Ready = { part: Part; view: View; args: Arguments };

function judge(view: View, part: Part, { source, scheduled, request }: FireTask): Offer {
  if (request) return offerByHand(view, part);
  if (source === 'trigger' && !scheduled) return offer(view, part);
  const verdict = offerForMessage(view, part);
  return (verdict.offered && scheduled && notYet(view, part)) || verdict;
}

/** The checks that every call passes, whoever makes it. */
function check(turn: Turn, task: FireTask): Ready | Setback {
  const view = viewOf(turn, task.cue);
  const part = findPart(view, task.name);
  const fitting = task.source === 'reply' ? part?.kind === 'tool' : task.source !== 'button' || part?.button;
  const verdict = part && fitting && part.kind !== 'context' ? judge(view, part, task) : unknownPart(view, task.name);
  if (part && task.request && !mayUse(part, task.request.player)) {
    return {
      code: 'not_allowed',
      reason: part.usableBy === 'nobody' ? 'That cannot be used by hand.' : 'Only a game master can use that.',
    };
  }
  if (!verdict.offered)
    return {
      code: 'not_offered',
      reason: excuse(verdict),
      detail: `${task.name} is not offered (${explain(verdict)}).`,
    };
  const args = readArguments(part?.arguments ?? [], task.arguments, presentPlayers(turn.state));
  if (!part || typeof args === 'string') return { code: 'bad_arguments', reason: String(args) };
  return { part, args, view: withArguments(view, part, args) };
}

function callOf(turn: Turn, { name, source, cue, request }: FireTask, ready?: Ready): Call {
  const view = ready?.view ?? viewOf(turn, cue);
  const part = ready?.part ?? findPart(view, name);
  const caller = request?.player ? playerIn(turn.state, cue.player) : speakerIn(view);
  return {
    name: name.slice(0, 64),
    arguments: ready ? shownArguments<Json>(view, ready.args.given) : {},
    display: part?.display ?? 'card',
    emoji: part?.emoji,
    speaker: caller?.name ?? turn.table.scenario.narrator.name,
    role: source === 'reply' ? cue.role : undefined,
    player: cue.player,
  };
}

function recordCall(turn: Turn, task: FireTask, status: CallStatus, text: string, ready?: Ready): void {
  const immediate = ready?.part.delivery === 'immediately';
  addEntry(
    turn,
    { kind: 'call', ...callOf(turn, task, ready), status, text, immediate, witnesses: witnessesIn(turn) },
    task.id,
  );
}

/** Tells whoever is waiting: the model through the call's entry, a person privately. */
function setBack(turn: Turn, task: FireTask, { code, reason, detail }: Setback, ready?: Ready): Task[] {
  const { request } = task;
  const trusted = !request?.player || request.player.gameMaster;
  if (request) turn.outcome = refusal(code, (trusted && detail) || reason);
  // Nobody is left waiting for a call that comes back from approval, so it is shown.
  const lapsed = request?.verdict === 'allowed';
  const status = code === 'denied' || (code === 'refused' && !lapsed) ? code : 'failed';
  const isTool = ready?.part.kind === 'tool';
  if (task.source === 'reply' || request?.verdict || (isTool && (code === 'failed' || !request)))
    recordCall(turn, task, status, reason, ready);
  if (code !== 'failed' && code !== 'refused' && !task.scheduled)
    turn.host.trace({ type: 'problem', code, message: detail ?? `${task.name}: ${reason}` });
  return [];
}

/** Whether a trigger is within the limits, and an event wins its draw. */
function goesAhead(turn: Turn, task: FireTask, part: Part): boolean {
  const { limits } = turn.table;
  const { progress, chance, timersInARow } = turn.state;
  if (task.depth > 0) {
    turn.state = withProgress(turn.state, { triggers: progress.triggers + 1 });
    const reached =
      task.depth > limits.triggerDepth
        ? 'triggerDepth'
        : progress.triggers >= limits.triggersPerTurn && 'triggersPerTurn';
    if (reached)
      noteProblem(
        turn,
        'limit',
        `${part.name} was not triggered: the limit ${reached} (${limits[reached]}) was reached.`,
      );
    return !reached;
  }
  if (task.scheduled && part.probability !== undefined) {
    const [value, next] = draw(chance, `${part.name}?`);
    turn.state = { ...turn.state, chance: next };
    if (value >= part.probability) return false;
  }
  if (task.source !== 'timer') return true;
  turn.state = { ...turn.state, timersInARow: timersInARow + 1 };
  if (timersInARow + 1 === limits.timersInARow) {
    turn.host.trace({
      type: 'problem',
      code: 'limit',
      message: `Timers wait for a player now: the limit timersInARow (${limits.timersInARow}) was reached.`,
    });
  }
  return true;
}

/** Stores how far the task has got, so that a restart does not take this step again. */
async function reach(turn: Turn, task: FireTask, reached: FireTask['reached']): Promise<void> {
  turn.state = { ...turn.state, agenda: [{ ...task, reached }, ...turn.state.agenda.slice(1)] };
  await turn.host.commit();
}

const DENIED: Setback = { code: 'denied', reason: 'It was not allowed.' };

/** A character's call holds its reply. Any other waits outside the queue, so that play goes on. */
async function seekApproval(
  turn: Turn,
  task: FireTask,
  ready: Ready,
  approver: NonNullable<Part['approval']>,
): Promise<Task[]> {
  const approval = { ...callOf(turn, task, ready), id: task.id, approver };
  if (task.source === 'reply') {
    await reach(turn, task, 'approval');
    const allowed = await turn.host.ask(approval, task.reached === 'approval');
    return allowed ? [{ ...task, reached: undefined, approved: true }] : setBack(turn, task, DENIED, ready);
  }
  const player = playerIn(turn.state, task.cue.player);
  // A trigger keeps its acting player, and is no less allowed than the code that made it.
  const triggered = {
    kind: 'fire',
    source: 'trigger',
    id: task.id,
    name: task.name,
    reply: false,
    player: player && { id: player.id, name: player.name },
  } as const;
  await turn.host.park(approval, { ...(task.request ?? triggered), arguments: ready.args.given });
  if (task.request) turn.outcome = { ok: true, awaiting: approval.id };
  return [];
}

async function run(turn: Turn, task: FireTask, ready: Ready): Promise<Task[]> {
  const { part, args } = ready;
  const { id, name, source, depth, request } = task;
  if (part.external) {
    turn.record = { ...turn.record, external: { name, inReply: Boolean(turn.record.replied) } };
    await reach(turn, task, 'code');
  }
  if (part.kind === 'tool') turn.host.emit({ type: 'calling', id, call: callOf(turn, task, ready) });
  const view = { ...ready.view, state: turn.state };
  const fired = await attempt(turn, view, { id, name, source, depth, input: request?.id, part, given: args.given });
  if (fired.status !== 'ok') {
    const setback: Setback =
      fired.status === 'refused'
        ? { code: 'refused', reason: fired.reason }
        : {
            code: 'failed',
            reason: 'It failed, and changed nothing.',
            detail: `${name} failed: ${messageOf(fired.error)}`,
          };
    const { seq } = turn;
    setBack(turn, task, setback, ready);
    if (part.kind === 'tool' && turn.seq === seq) turn.host.emit({ type: 'retract', ids: [id] });
    return [];
  }

  if (part.kind === 'tool') recordCall(turn, task, 'ok', fired.result, ready);
  const next = keep(turn, fired);
  if (request) {
    const hidden = part.kind !== 'tool' || (part.display === 'hidden' && request.player && !request.player.gameMaster);
    turn.outcome = { ok: true, result: hidden ? undefined : fired.result };
    if (part.kind === 'tool' && (request.reply ?? part.reply))
      turn.state = withProgress(turn.state, { replyOwed: true });
  }
  if (part.finalLayer && source === 'inference')
    reviseAgenda(turn, (rest) => (rest[0]?.do === 'actions' ? rest.slice(1) : rest));
  if (part.cancelReply) cancelReply(turn);
  return next;
}

/** The one path by which any part fires. */
export async function firePart(turn: Turn, task: FireTask): Promise<Task[]> {
  if (task.reached === 'code') {
    recordCall(turn, task, 'unknown', 'Its outcome is unknown: it was cut short, and will not be run again.');
    return [];
  }
  const ready = check(turn, task);
  if (task.request?.verdict === 'denied') return setBack(turn, task, DENIED, 'part' in ready ? ready : undefined);
  if (!('part' in ready)) return setBack(turn, task, ready);
  if (!goesAhead(turn, task, ready.part)) return [];
  const { approval } = ready.part;
  return approval && !task.approved && !task.request?.verdict
    ? seekApproval(turn, task, ready, approval)
    : run(turn, task, ready);
}
