import { countingFrom } from '../firing/after.ts';
import { offer } from '../firing/offer.ts';
import type { View } from '../firing/table.ts';
import { secondsAfter } from '../rules/flags.ts';
import { own } from '../rules/json.ts';
import { type Head, statusOf } from '../state/head.ts';
import { type Live, present } from './live.ts';

type Timer = { name: string; due: number };

/** The timers that wait for nothing but time, each with the chat second at which it is due. */
function running(view: View, postponed: Head['postponed']): Timer[] {
  const timers = [...view.table.scenario.parts.values()].filter(({ timing }) => timing === 'timer');
  return timers.flatMap((part) => {
    const { messages = 0, seconds = 0 } = part.after ?? {};
    const start = countingFrom(view, part);
    if ('offered' in start || view.state.now.messages < start.messages + messages || !offer(view, part).offered)
      return [];
    return { name: part.name, due: secondsAfter(Math.max(start.seconds, own(postponed, part.name) ?? 0), seconds) };
  });
}

function pending(view: View, head: Head): Timer[] {
  const resting = statusOf(head) !== 'playing' || view.state.timersInARow >= view.table.limits.timersInARow;
  return resting ? [] : running(view, head.postponed).sort((a, b) => a.due - b.due);
}

export function dueTimer(live: Live): string | undefined {
  const view = present(live);
  return pending(view, live.head).find(({ due }) => due <= view.state.now.seconds)?.name;
}

/** When the chat must next be looked at, in milliseconds: a timer, or a flag's expiry that a timer or button may read. */
export function nextWake(live: Live, head: Head): number | undefined {
  if (statusOf(head) !== 'playing') return undefined;
  const view = present(live, head);
  const expiries = view.state.flags.flatMap(({ until }) => until?.seconds ?? []);
  const { scenario, derivedSets } = live.table;
  const watched =
    expiries.length > 0 &&
    (derivedSets.size + head.state.actionSets.length > 0 ||
      [...scenario.parts.values()].some(({ button, timing }) => button || timing === 'timer'));
  const due = Math.min(
    ...pending(view, head)
      .slice(0, 1)
      .map((timer) => timer.due),
    ...(watched ? expiries : []),
  );
  return due === Infinity ? undefined : head.clock.startedAt + Math.round(due * 1000);
}

/** After an undo, timers that would be overdue wait their full time again. */
export function postponeOverdue(live: Live, head: Head): Head {
  const view = present(live, head);
  const { seconds } = view.state.now;
  const overdue = running(view, {}).filter(({ due }) => due <= seconds);
  return {
    ...head,
    postponed: { ...head.postponed, ...Object.fromEntries(overdue.map(({ name }) => [name, seconds])) },
  };
}
