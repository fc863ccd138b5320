import { messageOf, StageflagError } from '../errors.ts';
import { evaluate } from '../rules/condition.ts';
import { own } from '../rules/json.ts';
import { fillTemplate } from '../rules/template.ts';
import type { Part, Test, Text } from '../scenario/part.ts';
import type { Arguments } from '../scenario/read-arguments.ts';
import { playerIn } from '../state/state.ts';
import { occasionOf, speakerIn } from './cast.ts';
import { flagOwner, hasFlag, variableOf } from './holder.ts';
import { within } from './scope.ts';
import type { View } from './table.ts';

/** Runs an author's function that may only read the chat. */
export function peek<Result>(view: View, name: string, code: () => Result): Result {
  const result = within({ ...view, name, draft: undefined }, code);
  if (!(result instanceof Promise)) return result;
  result.catch(() => {});
  throw new StageflagError('async_read', 'A condition, a template or a derived set cannot be async.');
}

/** One faulty function must not stop the whole chat, so it gives `fallback`. It is asked often, and logged once a turn. */
export function orLogged<Result>({ table }: View, name: string, fallback: Result, code: () => Result): Result {
  try {
    return code();
  } catch (err) {
    if (!table.faults.has(name)) {
      table.faults.set(name, messageOf(err));
      table.logger.error({ chat: table.id, part: name, err }, 'A condition, template or derived set threw.');
    }
    return fallback;
  }
}

/** Asked for everyone at once, a function that reads anything per player counts as true, even if it then throws. */
function functionHolds(view: View, test: Exclude<Test, { source: string }>, name: string): boolean {
  const everyone = view.everyone && { asked: false };
  const watched = { ...view, everyone };
  try {
    return Boolean(peek(watched, name, () => test(view.table.chat, occasionOf(watched))) || everyone?.asked);
  } catch (error) {
    if (everyone?.asked) return true;
    throw error;
  }
}

/** What cannot be known for everyone at once counts as true. */
export function holds(view: View, test: Test | undefined, name: string): boolean {
  if (test === undefined) return true;
  if (typeof test === 'function') return orLogged(view, name, false, () => functionHolds(view, test, name));
  const { variables } = view.table.scenario.names;
  const truth = evaluate(test.condition, {
    flag: (flag) => (view.everyone && flagOwner(view, flag) === 'player' ? undefined : hasFlag(view, flag)),
    variable: (variable) =>
      view.everyone && variables.get(variable)?.owner === 'player' ? undefined : { value: variableOf(view, variable) },
  });
  return truth ?? true;
}

/** The arguments as people read them, with players by name. */
export function shownArguments<Value>(
  { state, arguments: args }: View,
  values: Record<string, Value>,
): Record<string, Value | string> {
  const named = (args?.players ?? [])
    .filter((name) => name in values)
    .map((name) => [name, playerIn(state, String(values[name]))?.name ?? 'someone']);
  return { ...values, ...Object.fromEntries(named) };
}

function lookup(view: View, name: string): unknown {
  if (name === 'char') return speakerIn(view)?.name ?? 'the character';
  if (name === 'user') return playerIn(view.state, view.cue.player)?.name ?? 'the player';
  if (name.startsWith('$')) return variableOf(view, name.slice(1));
  const key = name.slice(name.indexOf('.') + 1);
  if (name.startsWith('roles.')) return view.table.scenario.roles.find((role) => role.key === key)?.name;
  return own(shownArguments(view, view.arguments?.values ?? {}), key);
}

/** Throws what a text's function throws. */
export function fill(view: View, text: Text, name: string): string {
  if (typeof text !== 'function') return fillTemplate(text, (placeholder) => lookup(view, placeholder));
  return String(peek(view, name, () => text(view.table.chat, occasionOf(view))) ?? '');
}

/** A part with a `role` is about that character, whoever else may be speaking. */
export function viewFor(view: View, { role }: Pick<Part, 'role'>): View {
  return role === undefined || view.cue.role === role ? view : { ...view, cue: { ...view.cue, role } };
}

export function withArguments(view: View, part: Part, { values }: Arguments): View {
  const players = part.arguments.filter(({ type }) => type === 'player').map(({ name }) => name);
  return { ...viewFor(view, part), arguments: { values, players } };
}

/** One of a part's own texts, for a prompt or a label. */
export function describe(view: View, part: Pick<Part, 'name' | 'role'>, text: Text): string {
  return orLogged(view, part.name, '', () => fill(viewFor(view, part), text, part.name));
}
