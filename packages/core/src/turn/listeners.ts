import type { Fired } from '../firing/fire.ts';
import type { Listener } from '../scenario/script.ts';
import { refusal } from '../state/outcome.ts';
import type { Cue, Task, TaskOf } from '../state/task.ts';
import { attempt, keep, logFailure } from './firing.ts';
import { freshId, type Turn, viewOf } from './turn.ts';

/** Fires a piece of code that belongs to no part. */
function fireCode(turn: Turn, name: string, cue: Cue, listener: Listener, values = {}): Promise<Fired> {
  const view = { ...viewOf(turn, cue), arguments: { values: structuredClone(values), players: [] } };
  return attempt(turn, view, { id: freshId(turn), name, source: 'trigger', depth: 0, listener });
}

/** Each listener is a firing of its own. */
export async function listen(turn: Turn, task: TaskOf<'listen'>): Promise<Task[]> {
  const listeners = turn.table.listeners.filter(({ event }) => event === task.event);
  const listener = listeners[task.index]?.listener;
  if (!listener) return [];
  const fired = await fireCode(turn, task.event, task.cue, listener, task.arguments);
  logFailure(turn, task.event, fired);
  if (fired.status !== 'ok' && task.event.startsWith('app:')) turn.outcome = refusal(fired.status, fired.reason);
  const next = fired.status === 'ok' ? keep(turn, fired) : [];
  const more = task.index + 1 < listeners.length && !turn.state.ended;
  return more ? [...next, { ...task, index: task.index + 1 }] : next;
}

/** A game master's edit runs as a listener would, and so goes through the same checks. A slip is not logged. */
export async function adjust(turn: Turn, { flags = [], variables = {}, player }: TaskOf<'adjust'>): Promise<Task[]> {
  const fired = await fireCode(turn, 'adjust', { player }, (_, chat) => {
    chat.setFlags(...[flags].flat());
    for (const [name, value] of Object.entries(variables)) chat.variables[name] = value;
  });
  if (fired.status === 'ok') return keep(turn, fired);
  turn.outcome = refusal('bad_arguments', fired.reason);
  return [];
}
