import { choicesOf, findWord, fold, type Schema } from '#core';
import type { Cue } from './cue.ts';

type Property = Schema['properties'][string];

const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');

/** In the order said. Of "2d6" only the 6 counts. */
function numbersIn(text: string): number[] {
  const spelt = new RegExp(String.raw`\d+(?:\.\d+)?(?!d?\d)|\b(?:${NUMBER_WORDS.slice(2).join('|')})\b`, 'g');
  return (fold(text).match(spelt) ?? []).map((found) =>
    /\d/.test(found) ? Number(found) : NUMBER_WORDS.indexOf(found),
  );
}

function mentioned<Value>(values: Value[], { text }: Cue): Value[] {
  return values.filter((value) => findWord(fold(text), fold(String(value)).replaceAll('_', ' ')) !== -1);
}

function within(value: number, { minimum, maximum, exclusiveMinimum, exclusiveMaximum, type }: Property): number {
  const least = Number(minimum ?? Number(exclusiveMinimum ?? -Infinity) + 1);
  const most = Number(maximum ?? Number(exclusiveMaximum ?? Infinity) - 1);
  return Math.min(most, Math.max(least, type === 'integer' ? Math.round(value) : value));
}

function isPlayer({ description }: Property): boolean {
  return String(description).includes('the name of a player');
}

/** What the cue itself gives for an argument. Each number is used once. */
function stated(name: string, property: Property, cue: Cue, numbers: number[]): unknown {
  const choices = choicesOf(property);
  if (choices) return mentioned(choices, cue)[0];
  if (isPlayer(property)) return mentioned(cue.players, cue)[0];
  if (property.type === 'boolean') return mentioned([name], cue).length > 0 || undefined;
  if (property.type === 'string') return /["“](.+?)["”]/.exec(cue.text)?.[1];
  if (property.type === 'array') {
    const items = mentioned(choicesOf((property.items ?? {}) as Property) ?? [], cue);
    return items.length > 0 ? items : undefined;
  }
  const number = numbers.shift();
  return number === undefined ? undefined : within(number, property);
}

/** Something valid, for a required argument of which the cue says nothing. */
function guessed(property: Property, cue: Cue): unknown {
  const choices = choicesOf(property);
  if (choices) return choices[0];
  if (isPlayer(property)) return cue.player;
  if (property.type === 'boolean') return false;
  if (property.type === 'string') return cue.text.slice(0, Number(property.maxLength ?? 200));
  if (property.type === 'array') return [guessed({ type: 'string', ...(property.items as Property) }, cue)];
  return within(1, property);
}

export function fillArguments({ properties, required }: Schema, cue: Cue): Record<string, unknown> {
  const numbers = numbersIn(cue.text);
  const filled = Object.entries(properties).map(([name, property]) => [
    name,
    stated(name, property, cue, numbers) ?? (required.includes(name) ? guessed(property, cue) : undefined),
  ]);
  return Object.fromEntries(filled.filter(([, value]) => value !== undefined));
}
