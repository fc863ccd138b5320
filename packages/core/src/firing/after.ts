import { findFlag, type Moment, namesOf, secondsAfter } from '../rules/flags.ts';
import { own } from '../rules/json.ts';
import type { Owner } from '../scenario/names.ts';
import type { Withheld } from '../scenario/offer.ts';
import type { Part } from '../scenario/part.ts';
import type { State } from '../state/state.ts';
import { flagOwner, holderOf, withHolder } from './holder.ts';
import type { View } from './table.ts';

const CHAT_START: Moment = { messages: 0, seconds: 0 };

/** It sets the flag that it counts from, so each firing starts the next count. */
function loops({ after, setFlags }: Part): boolean {
  return setFlags.some((change) => namesOf(change).includes(after?.sinceFlag ?? ''));
}

function ownerOf(view: View, { once, after }: Part): Owner {
  return once === 'player' ? 'player' : flagOwner(view, after?.sinceFlag ?? '');
}

function startOf(view: View, part: Part): Moment | undefined {
  const name = part.after?.sinceFlag;
  if (name === undefined) return CHAT_START;
  const flag = findFlag(holderOf(view, flagOwner(view, name))?.flags ?? [], name);
  return flag?.since ?? (loops(part) ? CHAT_START : undefined);
}

function stamp({ messages, seconds }: Moment): string {
  return `${messages}/${seconds}`;
}

/** The moment that an event's `after` counts from, or why it is not counting. */
export function countingFrom(view: View, part: Part): Moment | Withheld {
  const start = startOf(view, part);
  if (!start) return { offered: false, reason: 'after', needs: `"${part.after?.sinceFlag}" to be set` };
  const counted = own(holderOf(view, ownerOf(view, part))?.counted ?? {}, part.name);
  if (loops(part) || counted !== stamp(start)) return start;
  const again = part.after?.sinceFlag;
  return again
    ? { offered: false, reason: 'after', needs: `"${again}" to be set again` }
    : { offered: false, reason: 'once' };
}

/** Why an event's time has not come, if it has not. With messages and seconds, it waits for both. */
export function notYet(view: View, part: Part): Withheld | undefined {
  if (!part.after) return undefined;
  const start = countingFrom(view, part);
  if ('offered' in start) return start;
  const left = (['messages', 'seconds'] as const)
    .map((unit) => ({ unit, amount: secondsAfter(start[unit], part.after?.[unit] ?? 0) - view.state.now[unit] }))
    .filter(({ amount }) => amount > 0)
    .map(({ unit, amount }) => `${Math.ceil(amount)} more ${unit}`);
  return left.length > 0 ? { offered: false, reason: 'after', needs: left.join(' and ') } : undefined;
}

/** Notes the start that an event has now fired for. */
export function markCounted(view: View, part: Part): State {
  const start = startOf(view, part);
  const owner = ownerOf(view, part);
  if (!start || !holderOf(view, owner)) return view.state;
  return withHolder(view, owner, part.name, ({ counted }) => ({ counted: { ...counted, [part.name]: stamp(start) } }));
}
