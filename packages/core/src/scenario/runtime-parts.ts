import { copyAsJson, type Json } from '../rules/json.ts';
import { holdsCode, storableArgument } from './arguments.ts';
import type { Part } from './part.ts';
import { collectProblems, type Site } from './problems.ts';
import { compileParts, readDrafts, type Scenario } from './scenario.ts';

const MAX_PARTS = 200;
const NOT_STORABLE =
  'a list is stored with the chat, so it cannot hold a function. ' +
  "Answer it with an 'action:<name>' listener, or derive the list with chat.setActions(key, () => list) at the script's top level.";

/** Checks a list given to `setActions` as a scenario's own parts are checked. */
export function compileRuntimeParts(list: unknown, scenario: Scenario): Part[] {
  return collectProblems((root) => {
    if (Array.isArray(list) && list.length > MAX_PARTS) {
      return root.at('setActions').report('too_many_parts', `a set holds at most ${MAX_PARTS} parts.`) ?? [];
    }
    const withKinds = Array.isArray(list) ? list.map((input) => ({ kind: 'action', ...input })) : list;
    const drafts = readDrafts(withKinds, ['action', 'tool', 'button'], root);
    for (const { name } of drafts.filter((draft) => scenario.parts.has(draft.name))) {
      root.at(name).at('name').report('duplicate_name', 'the scenario has a part of this name already.');
    }
    const names = { ...scenario.names, flags: new Map(scenario.names.flags) };
    return [...compileParts(drafts, names, root, true).values()];
  });
}

function holdsFunction(value: unknown): boolean {
  return (
    typeof value === 'function' ||
    (typeof value === 'object' && value !== null && Object.values(value).some(holdsFunction))
  );
}

function storablePattern(pattern: unknown): unknown {
  return pattern instanceof RegExp ? { source: pattern.source, flags: pattern.flags } : pattern;
}

function storablePart(definition: object | undefined, part: Part, here: Site): Json {
  const input: Record<string, unknown> = { ...definition, arguments: part.arguments.map(storableArgument) };
  input.match &&= [input.match].flat().map(storablePattern);
  const coded = Object.keys(input).filter((field) => holdsFunction(input[field]));
  if (part.arguments.some(({ validator }) => holdsCode(validator))) coded.push('arguments');
  for (const field of coded) here.at(field).report('not_storable', NOT_STORABLE);
  return coded.length > 0 ? null : (copyAsJson(input, part.name) as Json);
}

/** The list as data that compiles to the same parts after a restart. */
export function storableParts(list: readonly object[], scenario: Scenario): Json[] {
  const parts = compileRuntimeParts(list, scenario);
  return collectProblems((root) => parts.map((part, index) => storablePart(list[index], part, root.at(part.name))));
}
