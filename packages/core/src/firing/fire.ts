import { format } from 'node:util';
import type { Json } from '../rules/json.ts';
import type { Part } from '../scenario/part.ts';
import type { FiringEvent, Listener, Source } from '../scenario/script.ts';
import type { State } from '../state/state.ts';
import { markCounted } from './after.ts';
import { occasionOf, speakerIn } from './cast.ts';
import { checkText } from './messages.ts';
import { markOnce } from './once.ts';
import { fill } from './read.ts';
import { type Draft, type Firing, within, withinAsync } from './scope.ts';
import type { Table, View } from './table.ts';
import { runLimited } from './time-limit.ts';
import { queueTrigger } from './trigger.ts';
import { sealVariables } from './variables.ts';

/** What fires: a part with its arguments as they were given, or one piece of code. */
export type Cause = Pick<Draft, 'depth' | 'input'> & { id: string; name: string; source: Source } & (
    | { part: Part; given: Record<string, Json> }
    | { part?: undefined; listener: Listener }
  );

export type Fired =
  | { status: 'ok'; state: State; draft: Draft; result: string }
  | { status: 'refused'; reason: string }
  | { status: 'failed'; reason: string; error: unknown };

/** Puts a part's contexts in place of those of its layer, and unlocks what it activates. */
function activate(firing: Firing, part: Part, given: Record<string, Json>): State {
  const { state } = firing;
  const { name, kind, contexts, activates } = part;
  const layer = kind === 'action' ? part.layer : undefined;
  const kept = state.activeParts.filter((other) => other.name !== name && (!layer || other.layer !== layer));
  // The contexts stay about this character, whoever speaks later.
  const cue = { ...firing.cue, speaker: speakerIn(firing)?.key };
  return {
    ...state,
    activeParts: contexts.length > 0 ? [...kept, { name, cue, arguments: given, layer }] : kept,
    unlocked: [...new Set([...state.unlocked, ...activates])],
  };
}

/** The declared effects that come before the code. They call the same methods that scripts do. */
function applyEffects(firing: Firing, part: Part, given: Record<string, Json>): void {
  const { chat } = firing.table;
  if (part.after) firing.state = markCounted(firing, part);
  if (part.once) firing.state = markOnce(firing, part);
  chat.setFlags(...part.setFlags);
  firing.state = activate(firing, part, given);
  for (const { kind, text, ...options } of part.messages) chat[kind](fill(firing, text, part.name), options);
}

function codeOf({ listeners }: Table, cause: Cause): Listener[] {
  if (!cause.part) return [cause.listener];
  const listening = listeners.filter(({ event }) => event === `action:${cause.name}` || event === 'action:*');
  return [...(cause.part.run ? [cause.part.run] : []), ...listening.map(({ listener }) => listener)];
}

function runCode(firing: Firing, code: Listener[], { id, name, source }: Cause): Promise<unknown> {
  const { table, draft } = firing;
  const abort = new AbortController();
  const e: FiringEvent = Object.assign(occasionOf(firing), { id, name, source, signal: abort.signal });
  const steps = code.map(
    (listener) => (): unknown => (draft.refusal === undefined ? listener(e, table.chat) : undefined),
  );
  return withinAsync(firing, () => runLimited(firing, steps, abort));
}

/** What a tool's code returned, as the character reads it. */
function resultOf(table: Table, value: unknown): string {
  return checkText(table, (typeof value === 'string' ? value : JSON.stringify(value)) || 'ok');
}

/** Runs a firing on a copy of the state. The caller keeps all that it did, or nothing. */
export async function fire(view: View, cause: Cause, turn: number): Promise<Fired> {
  const { part, name, depth, input } = cause;
  const immediate = part?.delivery === 'immediately';
  const draft: Draft = { turn, depth, input, immediate, entries: [], telling: [], triggers: [] };
  const firing: Firing = { ...view, name, draft };
  try {
    if (cause.part) within(firing, () => applyEffects(firing, cause.part, cause.given));
    const code = codeOf(view.table, cause);
    const value = code.length > 0 ? await runCode(firing, code, cause) : undefined;
    if (draft.refusal !== undefined) return { status: 'refused', reason: draft.refusal };
    for (const next of part?.trigger ?? []) queueTrigger(firing, next);
    const result = part?.kind === 'tool' ? resultOf(view.table, value) : 'ok';
    return { status: 'ok', state: sealVariables(firing, view.state), draft, result };
  } catch (error) {
    if (draft.refusal !== undefined) return { status: 'refused', reason: draft.refusal };
    return { status: 'failed', reason: error instanceof Error ? error.message : format('%s', error), error };
  }
}
