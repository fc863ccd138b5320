import type { z } from 'zod';
import type { ArgumentDefinition, Player, ToolDefinition, Vocabulary } from '#core';
import type { Field, ValuesOf } from './vocabulary.ts';

/** A zod shape, or the plain list. */
export type ArgumentsDefinition = NonNullable<ToolDefinition['arguments']>;

type Values = { string: string; integer: number; double: number; boolean: boolean; void: undefined };

type Item<Plain, Type> = Plain extends { choices: readonly (infer Choice)[] } ? Choice : Values[Type & keyof Values];

type PlainValue<Plain, Type, V extends Vocabulary> = Type extends 'player'
  ? Player<V>
  : Type extends 'array'
    ? Item<Plain, Field<Plain, 'itemsType', 'string'>>[]
    : Item<Plain, Type>;

/** What `e.arguments` holds. */
export type ArgumentsOf<Given, V extends Vocabulary> = Given extends readonly ArgumentDefinition[]
  ? {
      [Plain in Given[number] as Plain['name']]:
        | PlainValue<Plain, Plain['type'], V>
        | (Plain extends { required: true } ? never : undefined);
    }
  : ValuesOf<Given>;

/** The names of the arguments that a caller must give. */
export type RequiredOf<Given> = Given extends readonly ArgumentDefinition[]
  ? Extract<Given[number], { required: true }>['name']
  : { [Name in keyof Given]: undefined extends z.input<Given[Name]> ? never : Name }[keyof Given];
