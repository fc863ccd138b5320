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

/** The `& {}` keeps the declared names beside the open-ended ones, so that an editor offers them. */
type EventName<Known> = Known | LifeEvent | 'action:*' | (`action:${string}` & {}) | `app:${string}`;

/** Reads the events from `this`. Naming them in the signature would have the compiler walk every part at every call. */
type ArgumentsAt<Chat, Name extends PropertyKey> = Chat extends { '~events': Record<Name, infer Arguments> }
  ? Arguments
  : Record<string, unknown>;

/** The `chat` that a scenario's script is given. It knows the arguments of the scenario's parts. */
export interface ScenarioChat<V extends Vocabulary, Events, Known extends PropertyKey = keyof Events>
  extends Omit<ScriptChat<V>, 'addEventListener'> {
  /** For the compiler only. It holds no value. */
  readonly '~events': Events;
  /**
   * Listens for a part that fires (`action:<name>` for any kind, or `action:*`), for the host's `app:<name>`, or for a
   * moment in the chat's life. Call it at the script's top level. A tool's character reads what its listener returns.
   * @example chat.addEventListener('action:roll_dice', (e) => `You rolled ${chat.roll(`1d${e.arguments.sides}`).total}.`);
   */
  addEventListener<Chat, Name extends EventName<Known>>(
    this: Chat,
    event: Name,
    listener: Listener<V, ArgumentsAt<Chat, Name>>,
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

/** For `check`: the parts that the world made and never listed, and whether a script went to a copy of this scenario. */
export type LeftOut = { parts: ReadonlySet<string>; script: boolean };

export function scriptable(
  scenario: Scenario,
  unlisted: LeftOut['parts'],
): Scenario & { leftOut: LeftOut; script(script: Script): Scenario } {
  const leftOut: LeftOut = { parts: unlisted, script: false };
  return {
    ...scenario,
    leftOut,
    script(script: Script): Scenario {
      leftOut.script = true;
      return scriptable({ ...scenario, scripts: [...scenario.scripts, script] }, unlisted);
    },
  };
}
