import { type Head, isReportedCut, type TurnRecord } from '../state/head.ts';
import type { Input } from '../state/input.ts';
import type { State } from '../state/state.ts';
import type { Task } from '../state/task.ts';
import { leftOver } from '../turn/plan.ts';
import type { Live } from './live.ts';
import { cutFor, totalWeight } from './window.ts';

/** An input that is not stored yet. `admit` puts it in the inbox, and `stored` is called once that is safe. */
export type Arriving = { admit(head: Head): Head; stored(): void };

/** How a new turn begins. */
export type Beginning = {
  plan(turn: number): Task[];
  inputs?: Input[];
  /** Its input is stored by its first commit. */
  arriving?: Arriving;
  /** The timer that it tries, which then counts afresh. */
  timer?: string;
  /** A game master's edit. It may come in a pause, so it leaves the rest of a cut turn for later. */
  aside?: boolean;
};

/** Where play starts from. `later` stays on the stored agenda, behind what this turn does. */
export type Start = { state: State; record: TurnRecord; later: Task[] };

/** Summaries normally keep the window short. If they lag, it is cut here and they catch up from the store. */
function withinBudget({ head, services }: Live, window: TurnRecord[]): State['memory'] {
  const { memory } = head.state;
  const { historyTokens } = services.limits;
  return totalWeight(window) > historyTokens ? { ...memory, from: cutFor(window, historyTokens / 2) } : memory;
}

export function beginTurn(live: Live, window: TurnRecord[], { plan, inputs = [], aside }: Beginning): Start {
  const { state, turn, seq } = live.head;
  const record = { number: turn.number + 1, after: seq, entries: [] };
  const tasks = plan(record.number);
  if (aside) {
    const later = isReportedCut(live.head) ? leftOver(state.agenda) : state.agenda;
    return { record, later, state: { ...state, agenda: tasks } };
  }
  return {
    record,
    later: [],
    state: {
      ...state,
      memory: withinBudget(live, window),
      agenda: [...leftOver(state.agenda), ...tasks],
      progress: { replyOwed: false, replies: 0, triggers: 0 },
      timersInARow: inputs.some(({ player }) => player) ? 0 : state.timersInARow,
    },
  };
}
