import type { Prompt, Usage } from '../model/model.ts';
import type { Json } from '../rules/json.ts';
import type { Timing } from '../scenario/definition.ts';
import type { Withheld } from '../scenario/offer.ts';
import type { Source } from '../scenario/script.ts';
import type { CallStatus } from './entry.ts';

/** One thing that happened in a turn, for the inspector. It is for authors and game masters only. */
export type TraceStep =
  /** Which events, actions or tools were on offer at a point, and why the others were not. */
  | {
      type: 'offer';
      of: 'events' | 'actions' | 'tools' | 'contexts';
      timing: Timing | 'reply';
      offered: string[];
      withheld: [string, Withheld][];
    }
  /** A request to the model. The prompt is there as it happens, and is not stored. */
  | { type: 'request'; kind: Prompt['kind']; role?: string; prompt?: Prompt; ms: number; usage: Usage }
  | { type: 'pick'; layer: string; action?: string; arguments?: Record<string, Json>; rejected?: string }
  /** `changes` reads like `pose.sitting`, `!wears_hat`, `$gold = 8` or `Ana: poisoned`. */
  | {
      type: 'firing';
      name: string;
      listener: boolean;
      source: Source;
      status: CallStatus;
      changes: string[];
      reason?: string;
    }
  /** A limit that was reached, a trigger that was refused, or a model that failed. */
  | { type: 'problem'; code: string; message: string };
