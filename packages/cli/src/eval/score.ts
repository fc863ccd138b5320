import { isDeepStrictEqual } from 'node:util';
import { fold, type TraceStep } from '#core';
import type { Case, Choice } from './cases.ts';

/** A miss is silence where an action was due. A false fire is an action where none was. `wrong` is the wrong one. */
type Verdict = 'right' | 'miss' | 'falseFire' | 'wrong';

export type Judged = { case: string; layer: string; verdict: Verdict; expected: Choice | null; picked: Choice[] };

export type LayerScore = { layer: string; cases: number; accuracy: number } & Record<Verdict, number>;

/** Only picks that the engine accepted count, since no other would fire in play. */
export function judgeCase({ name, expect }: Case, steps: TraceStep[]): Judged[] {
  return Object.entries(expect).map(([layer, expected]) => {
    const picked = steps.flatMap((step) =>
      step.type === 'pick' && step.layer === layer && step.action && !step.rejected
        ? { action: step.action, arguments: step.arguments ?? {} }
        : [],
    );
    return { case: name, layer, verdict: verdictOf(expected, picked), expected, picked };
  });
}

function verdictOf(expected: Choice | null, picked: Choice[]): Verdict {
  if (!expected) return picked.length > 0 ? 'falseFire' : 'right';
  if (picked.length === 0) return 'miss';
  return picked.every((choice) => fits(choice, expected)) ? 'right' : 'wrong';
}

function fits(picked: Choice, expected: Choice): boolean {
  const loosely = (value: unknown): unknown => (typeof value === 'string' ? fold(value) : value);
  const same = ([name, value]: [string, unknown]): boolean =>
    isDeepStrictEqual(loosely(value), loosely(picked.arguments[name]));
  return picked.action === expected.action && Object.entries(expected.arguments).every(same);
}

export function scoreLayers(layers: string[], judged: Judged[]): LayerScore[] {
  return layers.flatMap((layer) => {
    const all = judged.filter((each) => each.layer === layer);
    if (all.length === 0) return [];
    const counts = { right: 0, falseFire: 0, miss: 0, wrong: 0 };
    for (const { verdict } of all) counts[verdict]++;
    return { layer, cases: all.length, accuracy: counts.right / all.length, ...counts };
  });
}
