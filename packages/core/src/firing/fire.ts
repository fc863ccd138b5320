import type { Json } from '../rules/json.ts';
import type { Part } from '../scenario/part.ts';
import type { FiringEvent, Listener, Source } from '../scenario/script.ts';
import type { State } from '../state/state.ts';
import { markCounted } from './after.ts';
import { occasionOf } from './cast.ts';
import { markOnce, sealVariables } from './holdings.ts';
import { checkText } from './messages.ts';
import { fill } from './read.ts';
import { type Draft, type Firing, within, withinAsync } from './scope.ts';
import { queueTrigger } from './script-chat.ts';
import type { View } from './table.ts';
import { runLimited } from './time-limit.ts';

/** What fires: a part with its arguments as they were given, or one piece of code. */
export type Cause = Pick<Draft, 'depth' | 'input'> & { id: string; name: string; source: Source } & (
    | { part: Part; given: Record<string, Json> }
    | { part?: undefined; listener: Listener }
  );

export type Fired =
  | { status: 'ok'; state: State; draft: Draft; result: string }
  | { status: 'refused'; reason: string }
  | { status: 'failed'; error: unknown };

function activate(
  { activeParts, unlocked }: State,
  part: Part,
  { cue }: Firing,
  given: Record<string, Json>,
): Partial<State> {
  const layer = part.kind === 'action' ? part.layer : undefined;
  const kept = activeParts.filter(
    (active) => active.name !== part.name && (layer === undefined || active.layer !== layer),
  );
  return {
    activeParts: part.contexts.length > 0 ? [...kept, { name: part.name, cue, arguments: given, layer }] : kept,
    unlocked: [...new Set([...unlocked, ...part.activates])],
  };
}

/** The declared effects that come before the code. They call the same methods that scripts do. */
function applyEffects(firing: Firing, part: Part, given: Record<string, Json>): void {
  const { chat } = firing.table;
  markCounted(firing, part);
  if (part.once) firing.state = markOnce(firing, part);
  chat.setFlags(...part.setFlags);
  firing.state = { ...firing.state, ...activate(firing.state, part, firing, given) };
  for (const { kind, text, ...options } of part.messages) chat[kind](fill(firing, text, part.name), options);
}

function codeOf({ table }: View, cause: Cause): Listener[] {
  if (!cause.part) return [cause.listener];
  const listening = table.listeners.filter(({ event }) => event === `action:${cause.name}` || event === 'action:*');
  return [...(cause.part.run ? [cause.part.run] : []), ...listening.map(({ listener }) => listener)];
}

function runCode(firing: Firing, code: Listener[], { id, name, source }: Cause): Promise<unknown> {
  const { chat, limits } = firing.table;
  const abort = new AbortController();
  const e: FiringEvent = Object.assign(occasionOf(firing), { id, name, source, signal: abort.signal });
  const steps = code.map(
    (listener) => (): unknown => (firing.draft.refusal === undefined ? listener(e, chat) : undefined),
  );
  return withinAsync(firing, () => runLimited(steps, limits.firingSeconds, abort));
}

/** Runs a firing on a copy of the state. The caller keeps all that it did, or nothing. */
export async function fire(view: View, cause: Cause, turn: number): Promise<Fired> {
  const { part, name, depth, input } = cause;
  const draft: Draft = {
    turn,
    depth,
    input,
    immediate: part?.delivery === 'immediately',
    entries: [],
    telling: [],
    triggers: [],
  };
  const firing: Firing = { ...view, name, draft };
  try {
    if (cause.part) within(firing, () => applyEffects(firing, cause.part, cause.given));
    const code = codeOf(view, cause);
    const value = code.length > 0 ? await runCode(firing, code, cause) : undefined;
    if (draft.refusal !== undefined) return { status: 'refused', reason: draft.refusal };
    for (const next of part?.trigger ?? []) queueTrigger(firing, next);
    const text = typeof value === 'string' ? value : part?.kind === 'tool' && JSON.stringify(value);
    const result = part?.kind === 'tool' ? checkText(view.table, text || 'ok') : text || 'ok';
    return { status: 'ok', state: sealVariables(firing, view.state), draft, result };
  } catch (error) {
    return draft.refusal === undefined ? { status: 'failed', error } : { status: 'refused', reason: draft.refusal };
  }
}
