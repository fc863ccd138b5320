import { ApplicationCommandOptionType as Type } from 'discord.js';
import type { Argument } from '#core';
import { oneLine, snakeCase, titleOf } from '../text.ts';
import { choiceOf, fitsAsChoices, NAME_LENGTH, type Option, TEXT_LENGTH } from './definition.ts';

const LONGEST_STRING = 6000;

const TYPES = {
  string: Type.String,
  array: Type.String,
  void: Type.String,
  integer: Type.Integer,
  double: Type.Number,
  boolean: Type.Boolean,
  player: Type.User,
};

export function askable(args: Argument[]): Argument[] {
  return args.filter(({ type }) => type !== 'void');
}

export function optionName({ name }: Argument): string {
  return snakeCase(name).slice(0, NAME_LENGTH);
}

export function describeArgument({ name, description, type }: Argument): string {
  const hint = type === 'array' ? ' (separate with commas)' : '';
  return (oneLine(description, TEXT_LENGTH - hint.length) || titleOf(name)) + hint;
}

function boundsOf({ type, json }: Argument): Partial<Option> {
  const within = (value: unknown, least: number, most: number): number | undefined =>
    typeof value === 'number' && value >= least && value <= most ? value : undefined;
  if (type === 'string') {
    return {
      min_length: within(json.minLength, 1, LONGEST_STRING),
      max_length: within(json.maxLength, 1, LONGEST_STRING),
    };
  }
  if (type !== 'integer' && type !== 'double') return {};
  const bound = (value: unknown): number | undefined =>
    type === 'double' || Number.isInteger(value)
      ? within(value, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER)
      : undefined;
  return { min_value: bound(json.minimum), max_value: bound(json.maximum) };
}

export function optionOf(argument: Argument): Option {
  const { type, required, choices } = argument;
  const common = { type: TYPES[type], name: optionName(argument), description: describeArgument(argument), required };
  if (!choices) return { ...common, ...boundsOf(argument) };
  if (type === 'array' || !fitsAsChoices(choices)) return { ...common, autocomplete: true };
  return { ...common, choices: choices.map(choiceOf) };
}

/** One option for the same argument in several scenarios. It takes what any of them does; the engine checks the rest. */
export function mergeOptions(first: Option, others: (Option | undefined)[]): Option {
  const given = [first, ...others.filter((option) => option !== undefined)];
  const required = Boolean(first.required) && others.every((option) => option?.required);
  const shape = (option: Option): string => JSON.stringify({ ...option, description: '', required });
  if (given.every((option) => shape(option) === shape(first))) return { ...first, required };
  const type = given.every((option) => option.type === first.type) ? first.type : Type.String;
  const autocomplete = given.some((option) => option.choices || option.autocomplete);
  return { type, name: first.name, description: first.description, required, autocomplete };
}
