import { mayUse, offer, offerByHand, offerForMessage, offerOnSchedule, unknownPart } from '../firing/offer.ts';
import { findPart } from '../firing/parts.ts';
import { withArguments } from '../firing/read.ts';
import type { View } from '../firing/table.ts';
import { excuse, explain, type Offer, type Withheld } from '../scenario/offer.ts';
import type { Part } from '../scenario/part.ts';
import { readArguments } from '../scenario/read-arguments.ts';
import { presentPlayers } from '../state/state.ts';
import type { FireTask } from '../state/task.ts';
import type { Ready, Setback } from './call.ts';

/** Whether this is a kind of part that the caller can fire at all. */
function fits(part: Part, { source }: FireTask): boolean {
  if (source === 'reply') return part.kind === 'tool';
  return source === 'button' ? part.button !== undefined : part.kind !== 'context';
}

function judge(view: View, part: Part, { source, scheduled, request }: FireTask): Offer {
  if (request) return offerByHand(view, part);
  if (scheduled) return offerOnSchedule(view, part);
  return source === 'trigger' ? offer(view, part) : offerForMessage(view, part);
}

function notOffered(name: string, why: Withheld): Setback {
  return { code: 'not_offered', reason: excuse(why), detail: `${name} is not offered (${explain(why)}).` };
}

/** The checks that every call passes, whoever makes it. */
export function checkCall(view: View, task: FireTask): Ready | Setback {
  const { name, request } = task;
  const part = findPart(view, name);
  const isFitting = (other: Part): boolean => fits(other, task);
  if (!part || !isFitting(part)) return notOffered(name, unknownPart(view, name, isFitting));
  // A call that is back from approval was allowed when it was made, perhaps by a trigger.
  if (request && !request.verdict && !mayUse(part, request.player)) {
    const reason = part.usableBy === 'nobody' ? 'That cannot be used by hand.' : 'Only a game master can use that.';
    return { code: 'not_allowed', reason };
  }
  const verdict = judge(view, part, task);
  if (!verdict.offered) return notOffered(name, verdict);
  const args = readArguments(part.arguments, task.arguments, presentPlayers(view.state));
  if (typeof args === 'string') return { code: 'bad_arguments', reason: args };
  return { part, args, view: withArguments(view, part, args) };
}
