import type { ZodType } from 'zod';
import { compileScenario, type Player, playerSchema, type Scenario, type WorldDefinition } from '#core';
import type { Checked, Inferring } from './findings.ts';
import type { Linked } from './links.ts';
import type { Kind, Part, PartMaker } from './part.ts';
import { type EventsOf, scriptable, type TypedScenario } from './scenario.ts';
import type { Declare, Declared, FlagOf, HasVocabulary, PlayerState } from './vocabulary.ts';

/** Makes a scenario's parts, and checks each against the flags, variables, roles and layers that it declares. */
export interface World<V extends Declared = Declared> extends HasVocabulary<V> {
  /**
   * Something that a model picks by judging what just happened: a mood, a move, a change of room.
   * At most one action of a layer fires at each timing.
   * @example world.action({ name: 'sit_down', description: 'When {{ char }} sits.', setFlags: 'pose.sitting' })
   */
  readonly action: PartMaker<'action', V>;
  /**
   * Something that the character calls while it writes. It reads what `run` returns, and carries on.
   * @example world.tool({ name: 'roll', description: 'Roll a die.', run: (e, chat) => chat.roll('1d6').total })
   */
  readonly tool: PartMaker<'tool', V>;
  /**
   * Something that fires by rule, with no model deciding: on a condition, a pattern, a count, a timer or a trigger.
   * @example world.event({ name: 'dusk', after: { messages: 20 }, event: 'The lamps are lit.' })
   */
  readonly event: PartMaker<'event', V>;
  /**
   * An event that a player fires. `when` hides it, and `enabledWhen` greys it out.
   * @example world.button({ name: 'knock', label: 'Knock', when: 'door_closed', event: '{{ user }} knocks.' })
   */
  readonly button: PartMaker<'button', V>;
  /**
   * A text that is in the prompt while its conditions hold. This is how characters learn of flags.
   * @example world.context({ name: 'hat', when: 'wears_hat', text: '{{ char }} has a hat on.' })
   */
  readonly context: PartMaker<'context', V>;
  /**
   * An argument that names a player. A model chooses among those present, Discord shows a user picker, and `run` gets
   * the player.
   * @example arguments: { target: world.playerArgument().describe('Who is healed') }
   */
  playerArgument(): ZodType<Player<V>, string>;
  /**
   * Puts the parts together, and checks the links between them. Throws a `ScenarioError` with every mistake at once.
   * @example export default world.scenario([sitDown, rollDice, ...contexts]);
   */
  scenario<const List extends readonly Part[]>(parts: Linked<List>): TypedScenario<V, EventsOf<List[number]>>;
}

/** Has the compiler infer these fields letter for letter. Not so `host`, since a real one must fit its type too. */
type Verbatim<Written, Fields> = { [Key in keyof Written & Fields]: Written[Key] };

type Definition<State, Texts, V extends Declared> = Checked<
  Texts,
  WorldDefinition<V> & {
    initialFlags?: readonly FlagOf<State>[];
    player?: { initialFlags?: readonly FlagOf<PlayerState<State>>[] };
  },
  V
>;

/**
 * Declares who is in a scenario and what can be true in it. Every part is then made from the world, so a misspelt
 * flag, variable, role or layer does not compile.
 * @example
 * const inn = defineWorld({
 *   name: 'inn',
 *   roles: { host: { name: 'Odile', description: 'Keeps the inn.' } },
 *   flags: ['door_closed', 'pose.standing', 'pose.sitting'],
 *   player: { variables: { gold: z.int().default(10) } },
 * });
 */
export function defineWorld<const State, const Texts, Role extends string, Host = unknown>(
  definition: Inferring<
    Texts,
    NoInfer<Definition<State, Texts, Declare<State, Role, Host>>>,
    | Verbatim<State, 'flags' | 'variables' | 'player' | 'layers'>
    | Verbatim<Texts, 'premise' | 'roles' | 'lore'>
    | { roles: Record<Role, unknown>; host?: Host }
  >,
): World<Declare<State, Role, Host>>;
export function defineWorld(definition: unknown): unknown {
  const unlisted = new Set<string>();
  let assembled = false;
  const maker =
    (kind: Kind) =>
    (part?: { name: string }): object => {
      // Parts that are made later belong to run-time sets, which make them without end.
      if (part && !assembled) unlisted.add(part.name);
      return { ...part, kind };
    };
  return {
    action: maker('action'),
    tool: maker('tool'),
    event: maker('event'),
    button: maker('button'),
    context: maker('context'),
    playerArgument: playerSchema,
    scenario(parts: unknown): Scenario {
      const scenario = compileScenario(definition, parts);
      assembled = true;
      for (const name of scenario.parts.keys()) unlisted.delete(name);
      return scriptable(scenario, unlisted);
    },
  } satisfies Record<Exclude<keyof World, '~vocabulary'>, unknown>;
}
