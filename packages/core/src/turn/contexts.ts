import { offerForMessage } from '../firing/offer.ts';
import { findPart } from '../firing/parts.ts';
import { describe, holds, withArguments } from '../firing/read.ts';
import type { View } from '../firing/table.ts';
import { fixedText } from '../model/prompt/fixed.ts';
import type { Passage } from '../model/prompt/prompts.ts';
import { placeholdersOf } from '../rules/template.ts';
import type { Part, Text } from '../scenario/part.ts';
import { readArguments } from '../scenario/read-arguments.ts';
import { type Entry, visibleTo } from '../state/entry.ts';
import { type ActivePart, rolesOnStage } from '../state/state.ts';
import { keyFinder, withinBudget } from './lore.ts';
import { type Sifted, sift } from './turn.ts';

const SCANNED = new Set<Entry['kind']>(['player', 'character', 'event', 'story', 'note']);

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

/** A fired part's contexts are filled for the player, character and arguments that it fired with. */
function activeContexts(view: View, { name, cue, arguments: given }: ActivePart): Passage[] {
  const then = { ...view, cue };
  const part = findPart(then, name);
  const args = part && readArguments(part.arguments, given, view.state.players);
  if (!part || typeof args !== 'object') return [];
  const own = withArguments(then, part, args);
  return part.contexts
    .filter(({ role, when }) => (role === undefined || role === view.cue.role) && holds(own, when, name))
    .flatMap(({ text }) => passages(own, part, text));
}

/** The contexts in the prompt of `view`'s role, or with none the narrator's, and the context parts behind them. */
export function contextsFor(view: View, entries: readonly Entry[]): { shown: Passage[]; sifted: Sifted } {
  const { table, state, cue } = view;
  const audience = cue.role === undefined ? 'narrator' : { role: cue.role };
  let byKeys: ReturnType<typeof keyFinder> | undefined;
  const sifted = sift(
    [...table.scenario.parts.values()].filter(({ kind }) => kind === 'context'),
    (part) => {
      if (part.role !== undefined && part.role !== cue.role)
        return { offered: false, reason: 'role', needs: part.role };
      // A story that ends the chat is still told with its contexts.
      const verdict = offerForMessage(state.ended ? { ...view, state: { ...state, ended: false } } : view, part);
      if (!verdict.offered || !part.lore) return verdict;
      byKeys ??= keyFinder(entries.filter((entry) => SCANNED.has(entry.kind) && visibleTo(entry, audience)));
      return byKeys(part.lore);
    },
  );
  const filled = sifted.offered.flatMap((part) =>
    passages(view, part, part.description).map((passage) => ({ part, passage })),
  );
  const kept = [
    ...withinBudget(
      filled.filter(({ part }) => part.lore),
      table.scenario.loreTokens,
    ),
    ...filled.filter(({ part }) => !part.lore),
  ];
  const shown = [
    ...changingSetting(view),
    ...kept.map(({ passage }) => passage),
    ...state.activeParts.flatMap((active) => activeContexts(view, active)),
    ...state.contexts
      .filter(({ role }) => role === undefined || role === cue.role)
      .map(({ text }) => ({ text, authored: false })),
  ];
  return { shown, sifted: { ...sifted, offered: kept.map(({ part }) => part) } };
}
