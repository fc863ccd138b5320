// Types that reach an author's declaration files are conditional, or end in `& {}`. The compiler then spells them out,
// where it would otherwise name an alias that the package does not export.

import type { z } from 'zod';
import type { Player, ScriptChat, Vocabulary } from '#core';

/** A world's names. `declaredFlag` is its flags and their groups, without the hidden flags of `once`. */
export type Declared = Vocabulary & { declaredFlag: string };

/** Any flag of `once`. Which ones exist is known only when the parts are listed. */
type Hidden = `_${string}`;

/** `a.b.c` answers to `a`, `a.b` and `a.b.c`. */
type WithGroups<Flag> = Flag extends `${infer Group}.${infer Member}`
  ? Group | `${Group}.${WithGroups<Member>}`
  : Flag & string;

/** A field of a definition, or `Otherwise` if it was left out. */
export type Field<Written, Key extends string, Otherwise = never> = Key extends keyof Written
  ? Exclude<Written[Key], undefined>
  : Otherwise;

type ItemOf<List> = List extends readonly (infer Item)[] ? Item : never;
type NameOf<Layer> = Layer extends { name: infer Name } ? Name : Layer;
type SchemasOf<State> = Field<State, 'variables', unknown>;
export type PlayerState<Written> = Field<Written, 'player', unknown>;

export type FlagOf<State> = Field<State, 'flags', []> extends readonly (infer Flag extends string)[] ? Flag : never;

/** What a record of zod schemas parses to. */
export type ValuesOf<Schemas> = { -readonly [Name in keyof Schemas]: z.output<Schemas[Name]> } & {};

/** The names that a world's definition declares. */
export type Declare<Written, Role extends string, Host> = Written extends unknown
  ? {
      flag: FlagOf<Written> | FlagOf<PlayerState<Written>> | Hidden;
      flagOrGroup: WithGroups<FlagOf<Written> | FlagOf<PlayerState<Written>>> | Hidden;
      declaredFlag: WithGroups<FlagOf<Written> | FlagOf<PlayerState<Written>>>;
      playerFlag: FlagOf<PlayerState<Written>> | Hidden;
      playerFlagOrGroup: WithGroups<FlagOf<PlayerState<Written>>> | Hidden;
      variables: ValuesOf<SchemasOf<Written> & SchemasOf<PlayerState<Written>>>;
      playerVariables: ValuesOf<SchemasOf<PlayerState<Written>>>;
      role: Role;
      layer: (NameOf<ItemOf<Field<Written, 'layers'>>> & string) | 'default';
      host: Host;
    }
  : never;

export interface HasVocabulary<V extends Vocabulary> {
  /** For the compiler only. It holds no value. */
  readonly '~vocabulary'?: V;
}

/** The flags, variables, roles and host of a world or a scenario: `VocabularyOf<typeof tavern>['variables']`. */
export type VocabularyOf<Source> = Source extends HasVocabulary<infer V> ? V : Vocabulary;

/**
 * The type of `chat` in a world, for functions of your own.
 * @example function pay(chat: ChatOf<typeof tavern>, price: number) { chat.variables.gold -= price; }
 */
export type ChatOf<Source> = ScriptChat<VocabularyOf<Source>>;

/**
 * The type of a player in a world, for functions of your own.
 * @example const isBroke = (player: PlayerOf<typeof tavern>) => player.variables.gold === 0;
 */
export type PlayerOf<Source> = Player<VocabularyOf<Source>>;
