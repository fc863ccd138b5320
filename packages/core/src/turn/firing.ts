import { messageOf } from '../errors.ts';
import { type Cause, type Fired, fire } from '../firing/fire.ts';
import type { View } from '../firing/table.ts';
import type { Listener } from '../scenario/script.ts';
import { refusal } from '../state/outcome.ts';
import { withProgress } from '../state/state.ts';
import { type Cue, type Task, type TaskOf, withoutReply } from '../state/task.ts';
import { changesBetween } from './changes.ts';
import { addEntry, freshId, reviseAgenda, type Turn, viewOf, withdrawEntries } from './turn.ts';

/** Drops the pending or running reply, and withdraws its text. What its calls did stays. */
export function cancelReply(turn: Turn): void {
  const running = turn.state.agenda.find((task) => task.do === 'round')?.reply;
  withdrawEntries(turn, (entry) => running !== undefined && entry.kind === 'character' && entry.reply === running);
  reviseAgenda(turn, withoutReply);
  turn.state = withProgress(turn.state, { replyOwed: false });
  turn.reply = undefined;
}

/** Runs a firing, and records how it went. Nothing is kept until `keep`. */
export async function attempt(turn: Turn, view: View, cause: Cause): Promise<Fired> {
  const fired = await fire(view, cause, turn.record.number);
  const { name, source } = cause;
  if (fired.status === 'failed')
    turn.table.logger.error(
      { chat: turn.table.id, part: name, err: fired.error },
      'A firing failed, and changed nothing.',
    );
  turn.host.trace({
    type: 'firing',
    name,
    listener: !cause.part,
    source,
    status: fired.status,
    changes: fired.status === 'ok' ? changesBetween(view.state, fired.state) : [],
    reason: fired.status === 'ok' ? undefined : fired.status === 'failed' ? messageOf(fired.error) : fired.reason,
  });
  return fired;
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

/** Fires a piece of code that belongs to no part. */
export async function fireCode(
  turn: Turn,
  name: string,
  cue: Cue,
  listener: Listener,
  values = {},
): Promise<{ fired: Fired; next: Task[] }> {
  const view = { ...viewOf(turn, cue), arguments: { values: structuredClone(values), players: [] } };
  const fired = await attempt(turn, view, { id: freshId(turn), name, source: 'trigger', depth: 0, listener });
  return { fired, next: fired.status === 'ok' ? keep(turn, fired) : [] };
}

/** Each listener is a firing of its own. */
export async function listen(turn: Turn, task: TaskOf<'listen'>): Promise<Task[]> {
  const listeners = turn.table.listeners.filter(({ event }) => event === task.event);
  const listener = listeners[task.index]?.listener;
  if (!listener) return [];
  const { fired, next } = await fireCode(turn, task.event, task.cue, listener, task.arguments);
  if (fired.status !== 'ok' && task.event.startsWith('app:')) {
    turn.outcome = refusal(fired.status, fired.status === 'refused' ? fired.reason : messageOf(fired.error));
  }
  const more = task.index + 1 < listeners.length && !turn.state.ended;
  return more ? [...next, { ...task, index: task.index + 1 }] : next;
}

/** A game master's edit goes through the same checks as a script's. */
export async function adjust(turn: Turn, { flags = [], variables = {}, player }: TaskOf<'adjust'>): Promise<Task[]> {
  const { fired } = await fireCode(turn, 'adjust', { player }, (_, chat) => {
    chat.setFlags(...[flags].flat());
    for (const [name, value] of Object.entries(variables)) chat.variables[name] = value;
  });
  if (fired.status === 'failed') turn.outcome = refusal('bad_arguments', messageOf(fired.error));
  return [];
}
