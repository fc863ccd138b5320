import { messageOf } from '../errors.ts';
import { type Json, own } from '../rules/json.ts';
import { suggest } from '../rules/suggest.ts';
import { fold } from '../rules/words.ts';
import type { Argument } from './arguments.ts';

type Named = { id: string; name: string };

/** `given` is tidied JSON with players by id, which reads the same again. `values` is what the schemas make of it. */
export type Arguments = { given: Record<string, Json>; values: Record<string, unknown> };

const BOOLEANS = new Map([
  ['true', true],
  ['yes', true],
  ['false', false],
  ['no', false],
]);

const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)$/;

function listIn(text: string): string[] {
  return text.split(',').flatMap((item) => item.trim() || []);
}

/** Modals and terminals give only text, and models miss the case of a choice. */
function tidy(value: unknown, type: Argument['type'], argument: Argument): unknown {
  if (type === 'array') {
    const items = typeof value === 'string' ? listIn(value) : value;
    return Array.isArray(items) ? items.map((item) => tidy(item, argument.itemsType ?? 'string', argument)) : items;
  }
  if (typeof value !== 'string' || argument.choices?.includes(value)) return value;
  const text = fold(value.trim());
  if (type === 'boolean') return BOOLEANS.get(text) ?? value;
  if (type === 'integer' || type === 'double') return NUMBER.test(text) ? Number(text) : value;
  return argument.choices?.find((choice) => fold(String(choice)) === text) ?? value;
}

function findPlayer(value: unknown, players: readonly Named[]): string {
  const wanted = String((value as Partial<Named>).id ?? value);
  const found =
    players.find(({ id }) => id === wanted) ?? players.find(({ name }) => fold(name) === fold(wanted.trim()));
  if (found) return found.id;
  const present = players.map(({ name }) => name).join(', ') || 'nobody';
  throw new Error(`that player is not in this scene. Present: ${present}`);
}

/** Validates arguments, whoever supplied them. Gives a sentence for that caller if they do not fit. */
export function readArguments(declared: Argument[], input: unknown, players: readonly Named[]): Arguments | string {
  const supplied = (input ?? {}) as Record<string, unknown>;
  if (typeof supplied !== 'object' || Array.isArray(supplied)) return 'The arguments must be an object.';
  const names = declared.map(({ name }) => name);
  const mistakes = Object.keys(supplied)
    .filter((name) => !names.includes(name))
    .map((name) => `There is no argument "${name.slice(0, 64)}". ${suggest(name, names)}`);
  const read: Arguments = { given: {}, values: {} };
  for (const argument of declared.filter(({ type }) => type !== 'void')) {
    const { name, type, required, validator } = argument;
    const raw = own(supplied, name) ?? undefined;
    try {
      if (raw === undefined && required) throw new Error('it is required');
      const value = type === 'player' && raw !== undefined ? findPlayer(raw, players) : tidy(raw, type, argument);
      const result = validator.safeParse(value);
      if (!result.success) throw new Error(result.error.issues.map((issue) => issue.message).join('; '));
      if (value !== undefined) read.given[name] = value as Json;
      if (result.data !== undefined) read.values[name] = result.data;
    } catch (error) {
      mistakes.push(`Argument "${name}": ${messageOf(error)}.`);
    }
  }
  return mistakes.length > 0 ? mistakes.join(' ') : read;
}
