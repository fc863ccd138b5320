import type { LifeEvent, Listener, Scenario, Script, ScriptChat, Vocabulary } from '#core';
import type { Part } from './part.ts';
import type { Literal } from './text.ts';
import type { HasVocabulary } from './vocabulary.ts';

/** The arguments that each declared part's listeners get, by the name of their event. */
export type EventsOf<Parts extends Part> = [Parts] extends [Part]
  ? {
      [One in Parts as `action:${Literal<One['name']>}`]: One['~checked']['arguments'];
    }
  : never;

/** The `& {}` keeps the declared names beside these, so that an editor offers them. */
type OtherEvent = LifeEvent | 'action:*' | (`${'action' | 'app'}:${string}` & {});

/** The `chat` that a scenario's script is given. It knows the arguments of the scenario's parts. */
export interface ScenarioChat<V extends Vocabulary, Events> extends Omit<ScriptChat<V>, 'addEventListener'> {
  /**
   * Listens for a part that fires (`action:<name>` for any kind, or `action:*`), for the host's `app:<name>`, or for a
   * moment in the chat's life. Call it at the script's top level. A tool's character reads what its listener returns.
   * @example chat.addEventListener('action:roll_dice', (e) => `You rolled ${chat.roll(`1d${e.arguments.sides}`).total}.`);
   */
  addEventListener<Name extends keyof Events | OtherEvent>(
    event: Name,
    listener: Listener<V, Name extends keyof Events ? Events[Name] : Record<string, unknown>>,
  ): void;
}

/** A checked scenario that knows its world's names. Give it to `createEngine` or `rehearse`. */
export interface TypedScenario<V extends Vocabulary = Vocabulary, Events = unknown> extends Scenario, HasVocabulary<V> {
  /**
   * Gives a new scenario with this script added. A script runs whenever a chat is loaded, and only registers listeners
   * and derived actions. Whatever must last belongs in flags and variables.
   * @example scenario.script((chat) => chat.addEventListener('start', () => chat.note('Night falls.')))
   */
  script(script: (chat: ScenarioChat<V, Events>) => void): TypedScenario<V, Events>;
}

export function scriptable(scenario: Scenario): Scenario & { script(script: Script): Scenario } {
  return {
    ...scenario,
    script: (script: Script): Scenario => scriptable({ ...scenario, scripts: [...scenario.scripts, script] }),
  };
}
