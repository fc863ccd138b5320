/** Why a request came to nothing. `rate_limited` and `spending_cap` have `repeated` once they have been said. */
export type RefusalCode =
  | 'paused'
  | 'ended'
  | 'duplicate'
  | 'too_long'
  | 'inbox_full'
  | 'rate_limited'
  | 'spending_cap'
  | 'not_allowed'
  | 'not_offered'
  | 'bad_arguments'
  | 'refused'
  | 'denied'
  | 'failed'
  | 'already_answered'
  | 'not_found'
  | 'nothing_to_undo'
  | 'nothing_to_retry'
  | 'external'
  | 'interrupted';

/** `message` suits the caller: it shows a condition's or an error's text to game masters only. */
export type Refusal = { ok: false; code: RefusalCode; message: string; repeated?: boolean };

/**
 * How a request went. A refusal is a value; only a failing store, or a mistake in the calling code, throws.
 * `result` is a tool's, unless it is hidden from the caller. `awaiting` is the id of the approval that it waits for.
 */
export type Outcome = { ok: true; result?: string; awaiting?: string } | Refusal;

export const OK: Outcome = { ok: true };

export function refusal(code: RefusalCode, message: string): Refusal {
  return { ok: false, code, message };
}
