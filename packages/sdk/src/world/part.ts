import type {
  ActionDefinition,
  ButtonDefinition,
  ContextDefinition,
  EventDefinition,
  PartDefinition,
  ToolDefinition,
} from '#core';
import type { ArgumentsDefinition, ArgumentsOf, RequiredOf } from './arguments.ts';
import type { Checked, Findings, Inferring } from './findings.ts';
import type { Declared, Field } from './vocabulary.ts';

export type Kind = PartDefinition['kind'];

/** An action, tool, event, button or context that a world has made. List it in `scenario([...])`. */
export interface Part<Of extends Kind = Kind, Name extends string = string, Facts extends PartFacts = PartFacts> {
  /** Who decides that it fires. */
  readonly kind: Of;
  /** What other parts and listeners call it. */
  readonly name: Name;
  /** For the compiler only. It holds no value. */
  readonly '~checked': Facts;
}

/** What a part asks of the rest of its scenario, and what it offers. */
type PartFacts = { arguments: unknown; required: unknown; once: unknown; links: unknown };

type Definitions<V extends Declared, Given> = {
  action: ActionDefinition<V, ArgumentsOf<Given, V>> & { arguments?: Given };
  tool: ToolDefinition<V, ArgumentsOf<Given, V>> & { arguments?: Given };
  event: EventDefinition<V, ArgumentsOf<Given, V>> & { arguments?: Given };
  button: ButtonDefinition<V, ArgumentsOf<Given, V>> & { arguments?: Given };
  context: ContextDefinition<V>;
};

type Made<Of extends Kind, Written, Given, V extends Declared> = [ArgumentsOf<Given, V>] extends [infer Arguments]
  ? Part<
      Of,
      Written extends { name: infer Name extends string } ? Name : string,
      {
        arguments: Arguments;
        required: RequiredOf<Given>;
        once: Exclude<Field<Written, 'once'>, false>;
        links: Exclude<Findings<Written, V, keyof Arguments>, string>;
      }
    >
  : never;

/** Makes parts of one kind. Both type parameters are inferred. */
export type PartMaker<Of extends Kind, V extends Declared> = <
  const Written extends object,
  const Given extends ArgumentsDefinition = Record<never, never>,
>(
  definition: Inferring<Written, Checked<Written, Definitions<V, Given>[Of], V, keyof ArgumentsOf<Given, V>>>,
) => Made<Of, Written, Given, V>;
