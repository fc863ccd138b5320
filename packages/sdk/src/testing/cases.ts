import type { Style, Vocabulary } from '#core';
import type { TypedScenario } from '../world/scenario.ts';

/** A player is given by name. Arguments that are left out are not compared. */
type Compared<Arguments> = {
  [Name in keyof Arguments]?: NonNullable<Arguments[Name]> extends { whisper: unknown } ? string : Arguments[Name];
};

type Expected<Events> = {
  [Event in keyof Events]: Event extends `action:${infer Name}`
    ? Name | { action: Name; arguments: Compared<Events[Event]> }
    : never;
}[keyof Events];

/** A short scene, and what a good judge would pick at its end. */
export type Case<V extends Vocabulary = Vocabulary, Events = Record<`action:${string}`, Record<string, unknown>>> = {
  /** For the report. Default: the last message. */
  name?: string;
  /** In place of the scenario's. */
  style?: Style;
  /** Applied after the world's `initialFlags`. */
  flags?: readonly (V['flag'] | `!${V['flagOrGroup']}`)[];
  /** In place of the defaults. */
  variables?: Partial<V['variables']>;
  /**
   * Each character's line answers the player's line before it. Only the last turn is judged, so end with a
   * character's line for `afterCharacter` actions.
   */
  messages: readonly ({ player: string; text: string } | { role: V['role']; text: string })[];
  /** By layer, the action that should fire, or `null` for none. Layers that are left out are not scored. */
  expect: { [Layer in V['layer']]?: Expected<Events> | null };
};

/**
 * The cases for `stageflag eval`. A misspelt action, flag, variable, role or layer does not compile.
 * @example
 * export default defineCases(tavern, [
 *   { messages: [{ player: 'Ana', text: 'Liar!' }], expect: { mood: 'take_offence' } },
 *   { messages: [{ player: 'Ana', text: 'Is it raining?' }], expect: { mood: null } },
 * ]);
 */
export function defineCases<V extends Vocabulary, Events>(
  _scenario: TypedScenario<V, Events>,
  cases: readonly NoInfer<Case<V, Events>>[],
): readonly Case<V, Events>[] {
  return cases;
}
