/** A point in a chat: how many player and character messages it has had, and its seconds of chat time. */
export type Moment = { messages: number; seconds: number };

/** When a flag clears by itself: after so many messages, or seconds of chat time. With both, the earlier wins. */
export type Expiry = Partial<Moment>;

export type Flag = { name: string; since: Moment; until?: Partial<Moment> };
export type Flags = readonly Flag[];

export const WORD = String.raw`[\p{L}_][\p{L}\p{M}\p{N}_]*`;
export const FLAG_NAME = String.raw`${WORD}(?:\.[\p{L}\p{M}\p{N}_]+)*`;

/** `'a, !b'` and `['a', '!b']` are the same list. */
export function flagList(list: string | readonly string[]): string[] {
  return [list]
    .flat()
    .flatMap((item) => item.split(',').map((change) => change.replace(/^\s*!\s*/, '!').trim()))
    .filter(Boolean);
}

/** The flag that an item of a set list is about. */
export function flagOf(change: string): string {
  return change.replace(/^!/, '');
}

/** `a.b.c` answers to `a`, `a.b` and `a.b.c`. */
export function namesOf(flag: string): string[] {
  return flag.split('.').map((_, index, words) => words.slice(0, index + 1).join('.'));
}

/** Chat time moves in whole milliseconds, and a sum of fractions must land on one. */
export function secondsAfter(start: number, span: number): number {
  return Math.round((start + span) * 1000) / 1000;
}

export function onceFlag(part: string): string {
  return `_${part}`;
}

function answersTo(flag: Flag, name: string): boolean {
  return flag.name === name || flag.name.startsWith(`${name}.`);
}

/** Applies one item of a set list: `name` or `!name`. */
export function changeFlag(flags: Flags, change: string, now: Moment, expiry: Expiry = {}): Flags {
  if (change.startsWith('!')) return flags.filter((flag) => !answersTo(flag, change.slice(1)));
  const group = change.slice(0, change.indexOf('.') + 1);
  const kept = flags.filter(({ name }) => name !== change && !(group && name.startsWith(group)));
  const until: Partial<Moment> = {};
  if (expiry.messages !== undefined) until.messages = now.messages + expiry.messages;
  if (expiry.seconds !== undefined) until.seconds = secondsAfter(now.seconds, expiry.seconds);
  return [...kept, { name: change, since: now, ...(Object.keys(until).length > 0 && { until }) }];
}

/** Returns the same list when nothing has expired. */
export function expireFlags(flags: Flags, now: Moment): Flags {
  const lasts = ({ until }: Flag): boolean =>
    now.messages < (until?.messages ?? Infinity) && now.seconds < (until?.seconds ?? Infinity);
  return flags.every(lasts) ? flags : flags.filter(lasts);
}

const indexes = new WeakMap<Flags, Map<string, Flag>>();

/** The set flag with that name, or in that group. */
export function findFlag(flags: Flags, name: string): Flag | undefined {
  let index = indexes.get(flags);
  if (!index) {
    index = new Map(flags.flatMap((flag) => namesOf(flag.name).map((alias) => [alias, flag] as const)));
    indexes.set(flags, index);
  }
  return index.get(name);
}

/** Sorted, without the hidden ones. */
export function flagNames(flags: Flags): string[] {
  return flags
    .map((flag) => flag.name)
    .filter((name) => !name.startsWith('_'))
    .sort();
}
