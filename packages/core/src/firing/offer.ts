import { suggest } from '../rules/suggest.ts';
import type { Offer, Withheld } from '../scenario/offer.ts';
import type { Part, Test } from '../scenario/part.ts';
import type { Member } from '../state/input.ts';
import { rolesOnStage } from '../state/state.ts';
import { notYet } from './after.ts';
import { hasFired } from './once.ts';
import { allParts, locksOn } from './parts.ts';
import { holds, viewFor } from './read.ts';
import type { View } from './table.ts';

const OFFERED: Offer = { offered: true };

function no(reason: Withheld['reason'], needs?: string): Withheld {
  return { offered: false, reason, needs };
}

function quote(test: Test): string {
  return typeof test === 'function' ? 'its function' : `"${test.source}"`;
}

function mayPerform({ table, state, cue }: View, role: string): boolean {
  return cue.role === undefined
    ? rolesOnStage(table.scenario, state).some(({ key }) => key === role)
    : cue.role === role;
}

/** Whether a part is offered, `match` aside. The turn, autocomplete and the inspector all ask here. */
export function offer(view: View, part: Part): Offer {
  const { table, state } = view;
  if (state.ended) return no('ended');
  if (part.disabled) return no('disabled');
  if (part.styles && !part.styles.includes(table.style)) return no('styles', part.styles.join(' or '));
  const locks = locksOn(view, part);
  if (locks && !state.unlocked.includes(part.name)) return no('locked', locks.join(' or '));
  if (part.role !== undefined && !mayPerform(view, part.role)) return no('role', part.role);
  if (part.once && hasFired(view, part)) return no('once');
  if (part.when && !holds(viewFor(view, part), part.when, part.name)) return no('when', quote(part.when));
  return OFFERED;
}

/** Whether a part is offered to a model or a timing, which is when its `match` counts. */
export function offerForMessage(view: View, part: Part): Offer {
  const verdict = offer(view, part);
  const text = view.message?.text;
  if (!verdict.offered || part.match.length === 0) return verdict;
  if (text !== undefined && part.match.some((pattern) => pattern.test(text))) return verdict;
  return no('match', part.match.map(({ source }) => `/${source}/`).join(' or '));
}

/** Whether an event is offered, and its time has come. */
export function offerOnSchedule(view: View, part: Part): Offer {
  const verdict = offerForMessage(view, part);
  return verdict.offered ? (notYet(view, part) ?? verdict) : verdict;
}

/** Whether a person may fire it. A greyed button is closed to commands too. */
export function offerByHand(view: View, part: Part): Offer {
  const verdict = offer(view, part);
  const enabledWhen = part.button?.enabledWhen;
  if (!verdict.offered || !enabledWhen || holds(viewFor(view, part), enabledWhen, part.name)) return verdict;
  return no('enabledWhen', quote(enabledWhen));
}

/** With no `member`, the host itself asks. */
export function mayUse(part: Part, member: Member | undefined): boolean {
  if (part.kind === 'context') return false;
  if (member === undefined || part.usableBy === 'players') return true;
  return part.usableBy === 'gameMaster' && Boolean(member.gameMaster);
}

/** Suggests the nearest name among the parts that could have been meant. */
export function unknownPart(
  view: View,
  name: string,
  fits = (part: Part): boolean => part.kind !== 'context',
): Withheld {
  const known = allParts(view).flatMap((part) => (fits(part) ? part.name : []));
  return no('unknown', suggest(name, known));
}
