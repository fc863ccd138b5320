import type { Tally } from './refusal.ts';
import type { Unused } from './unused.ts';

/** One file being read. A `nickname` stands for `{{char}}`, and a standalone lorebook has no `name`. */
export type Reading = { name?: string; nickname?: string; unused: Unused; tally: Tally };
