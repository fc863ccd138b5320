import { createHash } from 'node:crypto';
import { StageflagError } from '../errors.ts';
import { own } from './json.ts';

const MAX_LENGTH = 200;
const MAX_DICE = 1000;
const MAX_NUMBER = 1_000_000;
const GROUP = /([+-])(?:(\d*)d(\d+|%)(?:k([hl]?)(\d*))?|(\d+))/gy;

/**
 * Chance as data. Each part draws from its own stream, so a retried reply that calls its tools in another order still
 * gets the same rolls. `loaded` holds faces that the next dice must show.
 */
export type Chance = { seed: string; draws: Record<string, number>; loaded: number[] };

/** In a text or a comparison, it stands for its `total`. */
export type Roll = {
  /** The kept dice and the modifiers, added up. */
  total: number;
  /** The faces that count, in the order rolled. */
  dice: number[];
  /** The faces that keep-highest or keep-lowest left out. */
  dropped: number[];
};

type Group = { sign: number; count: number; sides: number; keep: number; lowest: boolean };

/** A number from 0 up to 1, and the chance that follows it. */
export function draw(chance: Chance, stream: string): [number, Chance] {
  const count = own(chance.draws, stream) ?? 0;
  const digest = createHash('sha256').update(`${chance.seed}/${stream}/${count}`).digest();
  return [digest.readUIntBE(0, 6) / 2 ** 48, { ...chance, draws: { ...chance.draws, [stream]: count + 1 } }];
}

function refuse(notation: string, reason: string): never {
  throw new StageflagError('bad_dice', `Cannot roll "${notation.slice(0, 40)}": ${reason}.`);
}

function parseDice(notation: string): { groups: Group[]; modifier: number } {
  if (notation.length > MAX_LENGTH) refuse(notation, `dice notation holds at most ${MAX_LENGTH} characters`);
  const text = notation
    .trim()
    .toLowerCase()
    .replace(/\s*([+-])\s*/g, '$1')
    .replace(/^(?![+-])/, '+');
  if (text.replace(GROUP, '')) refuse(notation, 'write it like 2d6+3, 4d6kh3 or 2d20kl1');
  const groups: Group[] = [];
  let modifier = 0;
  for (const found of text.matchAll(GROUP)) {
    const [, signText, countText, sidesText, end, keepText, constant] = found;
    const sign = signText === '-' ? -1 : 1;
    const count = Number(countText || 1);
    const sides = sidesText === '%' ? 100 : Number(sidesText);
    const keep = end === undefined ? count : Number(keepText || 1);
    if (Number(constant ?? sides) > MAX_NUMBER) refuse(notation, `no number may be over ${MAX_NUMBER}`);
    if (constant !== undefined) modifier += sign * Number(constant);
    else if (sides < 1) refuse(notation, 'a die needs at least one side');
    else if (keep > count) refuse(notation, 'it keeps more dice than it rolls');
    else groups.push({ sign, count, sides, keep, lowest: end === 'l' });
  }
  if (groups.reduce((sum, { count }) => sum + count, 0) > MAX_DICE) refuse(notation, `the limit is ${MAX_DICE} dice`);
  return { groups, modifier };
}

export function rollDice(notation: string, before: Chance, stream: string): [Roll, Chance] {
  if (typeof notation !== 'string') refuse(String(notation), "give notation as a string, such as 'd6' or '2d6+3'");
  const { groups, modifier } = parseDice(notation);
  const roll: Roll = { total: modifier, dice: [], dropped: [] };
  Object.defineProperty(roll, Symbol.toPrimitive, { value: (): number => roll.total });
  let chance = before;

  function rollDie(sides: number): number {
    const [value, after] = draw(chance, stream);
    const [face = 1 + Math.floor(value * sides), ...loaded] = chance.loaded;
    if (face < 1 || face > sides)
      refuse(notation, `the next of the given rolls is ${face}, which a d${sides} cannot show`);
    chance = { ...after, loaded };
    return face;
  }

  for (const { sign, count, sides, keep, lowest } of groups) {
    const dice = Array.from({ length: count }, () => ({ face: rollDie(sides) }));
    const kept = new Set(dice.toSorted((a, b) => (lowest ? a.face - b.face : b.face - a.face)).slice(0, keep));
    for (const die of dice) (kept.has(die) ? roll.dice : roll.dropped).push(die.face);
    for (const die of kept) roll.total += sign * die.face;
  }
  return [roll, chance];
}
