import { StageflagError } from '#core';

const MB = 1024 * 1024;

/** In bytes. Cards come from strangers, so each size is checked before the work that it would cause. */
export const MAX_BYTES = { file: 64 * MB, unpacked: 128 * MB, json: 8 * MB, picture: 8 * MB };

/** The reason follows "Cannot read <path>:". */
export function refuse(reason: string): never {
  throw new StageflagError('bad_card', reason);
}

export function checkSize(what: string, bytes: number, limit: number): void {
  if (bytes > limit) throw new StageflagError('card_too_large', `${what} is over the limit of ${limit / MB} MB.`);
}

const MAX_COUNTS = {
  greetings: 1000,
  'lore entries': 5000,
  'lore keys': 100_000,
  'pattern keys': 2000,
  macros: 100_000,
  'random and roll macros': 1000,
};

/** Counts what one file holds, and refuses it as soon as there is too much of anything. */
export type Tally = (what: keyof typeof MAX_COUNTS, amount?: number) => void;

export function newTally(): Tally {
  const left = { ...MAX_COUNTS };
  return (what, amount = 1) => {
    left[what] -= amount;
    if (left[what] < 0)
      throw new StageflagError('card_too_large', `it is over the limit of ${MAX_COUNTS[what]} ${what}.`);
  };
}
