import { hasCode, messageOf } from '../errors.ts';
import type { EntryDraft } from '../state/entry.ts';
import { withSummary } from '../state/memory.ts';
import { refusal } from '../state/outcome.ts';
import { advance } from '../state/state.ts';
import type { Task, TaskOf } from '../state/task.ts';
import { actions } from './actions.ts';
import { events } from './events.ts';
import { firePart } from './fire-part.ts';
import { adjust, listen } from './listeners.ts';
import { greet, story } from './narration.ts';
import { hear, seat, unseat } from './players.ts';
import { answer, reply, round } from './reply.ts';
import { addEntry, saveBeforeWaiting, type Turn } from './turn.ts';

/** Does a task, and returns the tasks that go in its place. */
type Performer<Name extends Task['do']> = (turn: Turn, task: TaskOf<Name>) => Task[] | Promise<Task[]>;

const PERFORMERS: { [Name in Task['do']]: Performer<Name> } = {
  greet,
  seat,
  unseat,
  hear,
  listen,
  events,
  actions,
  fire: firePart,
  answer,
  reply,
  round,
  story,
  adjust,
  post(turn, { entry }) {
    addEntry(turn, entry);
    return [];
  },
  summary(turn, { view, text }) {
    turn.state = { ...turn.state, memory: withSummary(turn.state.memory, view, text, turn.table.scenario.names.roles) };
    turn.unsaved = true;
    return [];
  },
};

const APOLOGIES: Record<string, string> = {
  model_refused: 'The model declined to write this.',
  model_empty: 'The model had nothing to say.',
  model_busy: 'The model is too busy right now.',
  model_key: "The model refused the bot's key. Whoever runs the bot has to mend that.",
};

export function failure(text: string): EntryDraft {
  return { kind: 'failure', text, witnesses: [] };
}

/** Returns what to do in the failed task's place, or nothing if the turn is cut here, for Retry to resume. */
function recover(turn: Turn, task: Task, error: unknown): Task[] | undefined {
  if (hasCode(error, 'store_failed', 'no_chat')) throw error;
  if (turn.signal.aborted) {
    turn.outcome = refusal('interrupted', 'The turn was stopped before it was over.');
    return undefined;
  }
  if (hasCode(error, 'spending_cap')) {
    turn.host.tellCap(error.message);
    return [];
  }
  const code = error instanceof Error && 'code' in error ? String(error.code) : 'failed';
  const expected = code.startsWith('model_');
  turn.table.logger.error(
    { chat: turn.table.id, code, ...(!expected && { err: error }) },
    expected ? messageOf(error) : `A turn's "${task.do}" step failed.`,
  );
  turn.host.trace({ type: 'problem', code, message: messageOf(error) });
  if (task.do !== 'round' && task.do !== 'story') return [];
  const text = APOLOGIES[code] ?? 'The model could not be reached, or broke off.';
  addEntry(turn, failure(text));
  turn.outcome = refusal('failed', text);
  return undefined;
}

function traceFaults({ table, host }: Turn): void {
  for (const [name, fault] of table.faults)
    host.trace({ type: 'problem', code: 'faulty_function', message: `${name}: ${fault}` });
  table.faults.clear();
}

/** Works through the agenda, and leaves the last commit to its caller. A task stays at its head until it is done. */
export async function drain(turn: Turn): Promise<void> {
  for (let task = turn.state.agenda[0]; task; task = turn.state.agenda[0]) {
    let next: Task[] | undefined;
    try {
      turn.signal.throwIfAborted();
      if (task.do === 'round' || task.do === 'story') await saveBeforeWaiting(turn);
      turn.state = advance(turn.state, { seconds: turn.host.seconds() });
      next = await (PERFORMERS[task.do] as Performer<Task['do']>)(turn, task);
    } catch (error) {
      next = recover(turn, task, error);
    }
    if (!next) break;
    turn.state = { ...turn.state, agenda: [...next, ...turn.state.agenda.slice(1)] };
  }
  traceFaults(turn);
}
