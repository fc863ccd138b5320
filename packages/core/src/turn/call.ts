import { speakerIn } from '../firing/cast.ts';
import { witnessesIn } from '../firing/messages.ts';
import { findPart } from '../firing/parts.ts';
import { shownArguments } from '../firing/read.ts';
import type { View } from '../firing/table.ts';
import type { Json } from '../rules/json.ts';
import type { Part } from '../scenario/part.ts';
import type { Arguments } from '../scenario/read-arguments.ts';
import type { Call, CallStatus } from '../state/entry.ts';
import { type RefusalCode, refusal } from '../state/outcome.ts';
import { playerIn } from '../state/state.ts';
import type { FireTask } from '../state/task.ts';
import { addEntry, type Turn, viewOf } from './turn.ts';

const NAME_LENGTH = 64;

/** A part that may fire, with its validated arguments. */
export type Ready = { part: Part; view: View; args: Arguments };

/** Why a part did not fire. `reason` is for models and players, `detail` for game masters. */
export type Setback = { code: RefusalCode; reason: string; detail?: string };

/** Without `ready`, the name may be one that a model made up, and the arguments are left out. */
export function callOf(turn: Turn, { name, source, cue, request }: FireTask, ready?: Ready): Call {
  const view = ready?.view ?? viewOf(turn, cue);
  const part = ready?.part ?? findPart(view, name);
  const caller = request?.player ? playerIn(turn.state, cue.player) : speakerIn(view);
  return {
    name: name.slice(0, NAME_LENGTH),
    arguments: ready ? shownArguments<Json>(view, ready.args.given) : {},
    display: part?.display ?? 'card',
    emoji: part?.emoji,
    speaker: caller?.name ?? turn.table.scenario.narrator.name,
    role: source === 'reply' ? cue.role : undefined,
    player: cue.player,
  };
}

export function recordCall(turn: Turn, task: FireTask, status: CallStatus, text: string, ready?: Ready): void {
  const immediate = ready?.part.delivery === 'immediately';
  const call = callOf(turn, task, ready);
  addEntry(turn, { kind: 'call', ...call, status, text, immediate, witnesses: witnessesIn(turn) }, task.id);
}

/** Whether the caller may learn a scenario's workings: a game master, or the host itself. */
export function isTrusted({ request }: FireTask): boolean {
  return !request?.player || Boolean(request.player.gameMaster);
}

/** A person who still waits is told privately instead, unless a tool's code failed. */
function goesOnRecord({ source, request }: FireTask, { code }: Setback, ready?: Ready): boolean {
  if (source === 'reply' || request?.verdict) return true;
  return ready?.part.kind === 'tool' && (code === 'failed' || !request);
}

function statusOf({ request }: FireTask, { code }: Setback): CallStatus {
  if (code === 'denied') return 'denied';
  // Only a failure is sure to show, and nobody waits any longer for a call that is back from approval.
  return code === 'refused' && request?.verdict !== 'allowed' ? 'refused' : 'failed';
}

/** Tells whoever is waiting: the model through the call's entry, a person through the outcome. No task follows. */
export function setBack(turn: Turn, task: FireTask, setback: Setback, ready?: Ready): [] {
  const { code, reason, detail } = setback;
  if (task.request) turn.outcome = refusal(code, (isTrusted(task) && detail) || reason);
  if (goesOnRecord(task, setback, ready)) recordCall(turn, task, statusOf(task, setback), reason, ready);
  const tracedAsFiring = code === 'failed' || code === 'refused';
  const message = detail ?? `${task.name}: ${reason}`;
  if (!tracedAsFiring && !task.scheduled) turn.host.trace({ type: 'problem', code, message });
  return [];
}
