import { holderOf } from '../firing/holder.ts';
import { offerForMessage } from '../firing/offer.ts';
import { markOnce } from '../firing/once.ts';
import { findPart } from '../firing/parts.ts';
import { describe, holds, withArguments } from '../firing/read.ts';
import type { View } from '../firing/table.ts';
import { fixedText } from '../model/prompt/fixed.ts';
import type { Passage } from '../model/prompt/prompts.ts';
import { placeholdersOf } from '../rules/template.ts';
import { onceOwner } from '../scenario/names.ts';
import type { Part, Text } from '../scenario/part.ts';
import { readArguments } from '../scenario/read-arguments.ts';
import type { Entry } from '../state/entry.ts';
import { type ActivePart, rolesOnStage, type State } from '../state/state.ts';
import { keyFinder, withinBudget } from './lore.ts';
import { type Sifted, sift } from './sift.ts';

/** Blank texts give no passage. */
export function passages(
  view: View,
  owner: Pick<Part, 'name' | 'role'> & { runtime?: boolean },
  text: Text,
): Passage[] {
  const fixed =
    typeof text !== 'function' &&
    placeholdersOf(text).every(({ name }) => name === 'char' || name.startsWith('roles.'));
  const filled = describe(view, owner, text).trim();
  return filled ? [{ text: filled, authored: fixed && !owner.runtime }] : [];
}

/** The premise and descriptions that depend on the state, and so were left out of the system prompt. */
function changingSetting(view: View): Passage[] {
  const { scenario } = view.table;
  const changes = (text: Text): boolean => fixedText(text, scenario) === undefined;
  const cast = rolesOnStage(scenario, view.state).flatMap(({ key, name, description, examples }) =>
    [description, examples]
      .filter(changes)
      .flatMap((text) => passages(view, { name: key, role: key }, text))
      .map((passage) => ({ ...passage, text: `${name}: ${passage.text}` })),
  );
  return [...[scenario.premise].filter(changes).flatMap((text) => passages(view, { name: 'premise' }, text)), ...cast];
}

function isFor({ cue }: View, { role }: { role?: string }): boolean {
  return role === undefined || role === cue.role;
}

/** A fired part's contexts are filled for the player, character and arguments that it fired with. */
function activeContexts(view: View, { name, cue, arguments: given }: ActivePart): Passage[] {
  const then = { ...view, cue };
  const part = findPart(then, name);
  const args = part && readArguments(part.arguments, given, view.state.players);
  if (!part || typeof args !== 'object') return [];
  const asFired = withArguments(then, part, args);
  return part.contexts
    .filter((context) => isFor(view, context) && holds(asFired, context.when, name))
    .flatMap(({ text }) => passages(asFired, part, text));
}

function siftContexts(view: View, entries: readonly Entry[]): Sifted {
  const contexts = [...view.table.scenario.parts.values()].filter(({ kind }) => kind === 'context');
  const byKeys = keyFinder(entries, view.cue.role === undefined ? 'narrator' : { role: view.cue.role });
  // A story that ends the chat is still told with its contexts.
  const playing = { ...view, state: { ...view.state, ended: false } };
  return sift(contexts, (part) => {
    if (!isFor(view, part)) return { offered: false, reason: 'role', needs: part.role };
    const verdict = offerForMessage(playing, part);
    return verdict.offered && part.lore ? byKeys(part.lore) : verdict;
  });
}

/** The contexts in the prompt of `view`'s role, or with none the narrator's, and the context parts behind them. */
export function contextsFor(view: View, entries: readonly Entry[]): { shown: Passage[]; sifted: Sifted } {
  const { table, state } = view;
  const sifted = siftContexts(view, entries);
  const filled = sifted.offered.flatMap((part) =>
    passages(view, part, part.description).map((passage) => ({ part, passage })),
  );
  const lore = filled.filter(({ part }) => part.lore);
  const kept = [...withinBudget(lore, table.scenario.loreTokens), ...filled.filter(({ part }) => !part.lore)];
  const shown = [
    ...changingSetting(view),
    ...kept.map(({ passage }) => passage),
    ...state.activeParts.flatMap((active) => activeContexts(view, active)),
    ...state.contexts.filter((context) => isFor(view, context)).map(({ text }) => ({ text, authored: false })),
  ];
  return { shown, sifted: { ...sifted, offered: kept.map(({ part }) => part) } };
}

/** As a reply begins, marks the contexts that last only until its end. */
export function markRead(state: State): State {
  return {
    ...state,
    activeParts: state.activeParts.map((active) => ({ ...active, read: active.layer === undefined })),
  };
}

/** As a reply ends, drops the contexts that were marked, and uses up those that it was shown `once`. */
export function spendContexts(view: View, once: readonly string[]): State {
  let state = { ...view.state, activeParts: view.state.activeParts.filter(({ read }) => !read) };
  for (const part of once.flatMap((name) => view.table.scenario.parts.get(name) ?? [])) {
    if (holderOf(view, onceOwner(part))) state = markOnce({ ...view, state }, part);
  }
  return state;
}
