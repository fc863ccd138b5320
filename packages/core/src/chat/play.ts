import { once } from 'node:events';
import { early } from '../model/early.ts';
import type { Checkpoint, Head, TurnRecord } from '../state/head.ts';
import { chatSeconds } from '../state/head.ts';
import type { Approval } from '../state/input.ts';
import { OK, type Outcome } from '../state/outcome.ts';
import type { State } from '../state/state.ts';
import type { Task } from '../state/task.ts';
import type { TraceStep } from '../state/trace.ts';
import { range } from '../store/chat-log.ts';
import { drain } from '../turn/drain.ts';
import { leftOver } from '../turn/plan.ts';
import type { Turn } from '../turn/turn.ts';
import { awaitAnswer, dropHeld } from './approvals.ts';
import { modelFor } from './chat-model.ts';
import { commit } from './commit.ts';
import type { Live } from './live.ts';
import { cutFor, totalWeight, windowOf } from './window.ts';

const REPLY_TIMES = 8;
/** After this long the prompt cache is cold, so a wrong early reply would cost a whole prompt. */
const COLD_SECONDS = 3600;

/** How a new turn begins. */
export type Beginning = {
  plan(turn: number): Task[];
  /** Inputs that leave the inbox with the first commit. */
  inputs?: string[];
  byPlayer?: boolean;
  /** The timer that it tries, which then counts afresh. */
  timer?: string;
};

function beginTurn(live: Live, window: TurnRecord[], { plan, byPlayer }: Beginning): Pick<Turn, 'state' | 'record'> {
  const { state, turn, seq } = live.head;
  const { historyTokens } = live.services.limits;
  // Summaries normally keep the window short. If they lag, it is cut here and they catch up from the store.
  const memory =
    totalWeight(window) > historyTokens ? { ...state.memory, from: cutFor(window, historyTokens / 2) } : state.memory;
  return {
    record: { number: turn.number + 1, after: seq, entries: [] },
    state: {
      ...state,
      memory,
      agenda: [...leftOver(state.agenda), ...plan(turn.number + 1)],
      progress: { replyOwed: false, replies: 0, triggers: 0 },
      timersInARow: byPlayer ? 0 : state.timersInARow,
    },
  };
}

/** Gives the newest turn its own record, and saves the state that undo goes back to. Returns the new `undoFrom`. */
async function makeRoom({ log, head, services }: Live): Promise<number> {
  const number = head.turn.number + 1;
  const undoFrom = Math.max(head.undoFrom, number - services.limits.undoTurns + 1);
  await Promise.all([
    log.saveTurn(head.turn),
    log.saveCheckpoint('undo', number, { state: head.state, entries: [] }),
    log.remove({ checkpoints: range(head.undoFrom, undoFrom) }),
  ]);
  return undoFrom;
}

function checkpointOf(state: State, { entries }: TurnRecord): Checkpoint {
  return { state, entries: entries.map(({ id }) => id) };
}

/** The verdict on the call that holds the reply. It outlives an interruption, but not a restart. */
async function hold(live: Live, approval: Approval, asked: boolean, signal: AbortSignal): Promise<boolean> {
  if (!asked) {
    let decide: (allowed: boolean) => void = () => {};
    const verdict = new Promise<boolean>((resolve) => {
      decide = resolve;
    });
    live.held = { id: approval.id, verdict, decide };
    await awaitAnswer(live, { approval }, () => live.wake());
  }
  if (live.held?.id !== approval.id) return false;
  signal.throwIfAborted();
  const allowed = await Promise.race([live.held.verdict, once(signal, 'abort').then(() => false)]);
  signal.throwIfAborted();
  live.held = undefined;
  return allowed;
}

/** Plays a new turn, or with no `beginning` the rest of the newest one. */
export async function play(live: Live, beginning?: Beginning): Promise<Outcome> {
  const { services, log, table, emit } = live;
  const interrupt = new AbortController();
  live.interrupt = interrupt;
  if (beginning) await dropHeld(live);
  const window = await windowOf(live);
  const before = live.head;
  const { state, record } = beginning
    ? beginTurn(live, window, beginning)
    : { state: before.state, record: before.turn };
  const startedAt = services.clock.now();
  const times = [...before.replyTimes, startedAt];
  const taken = new Set(beginning?.inputs);
  const steps = beginning ? [] : await log.trace(record.number);
  let replied = false;

  /** What every commit of this turn changes besides its state. */
  const bookkeeping = (head: Head): Head => ({
    ...head,
    inbox: head.inbox.filter(
      (input) =>
        !(taken.has(input.id) && before.inbox.includes(input)) && !(input.kind === 'message' && taken.has(input.id)),
    ),
    postponed: beginning?.timer
      ? { ...head.postponed, [beginning.timer]: chatSeconds(before, startedAt) }
      : head.postponed,
    replyTimes: replied ? times.slice(-REPLY_TIMES) : head.replyTimes,
  });

  async function save(): Promise<void> {
    const previous = live.head.turn;
    const isNew = previous.number < record.number;
    const undoFrom = isNew ? await makeRoom(live) : live.head.undoFrom;
    turn.unsaved = false;
    await commit(live, (head) => ({
      ...bookkeeping(head),
      undoFrom,
      state: turn.state,
      turn: turn.record,
      seq: turn.seq,
    }));
    if (isNew) live.window?.push(previous);
  }

  function trace(step: TraceStep): void {
    steps.push(step.type === 'request' ? { ...step, prompt: undefined } : step);
    emit({ type: 'trace', turn: record.number, step });
  }

  const model = early(
    modelFor(live, trace),
    live.hindsight,
    ({ gaps }) => (gaps.at(-1) ?? 0) < COLD_SECONDS && services.modelCalls.hasRoom(),
  );
  const turn: Turn = {
    table,
    model: services.earlyReply ? model : { ...model, expect: () => {} },
    signal: interrupt.signal,
    state,
    record,
    seq: before.seq,
    unsaved: false,
    outcome: OK,
    host: {
      earlier: window
        .filter(({ number }) => number >= state.memory.from && number < record.number)
        .flatMap(({ entries }) => entries),
      gaps: times.slice(1).map((time, index) => (time - (times[index] ?? time)) / 1000),
      seconds: () => chatSeconds(live.head, services.clock.now()),
      persona: (player) => live.head.personas.find((persona) => persona.player === player),
      take: (id) => taken.add(id) && live.head.inbox.find((input) => input.id === id),
      commit: save,
      async markReply() {
        replied = true;
        await log.saveCheckpoint('retry', record.number, checkpointOf(turn.state, turn.record));
        turn.record = { ...turn.record, replied: true };
        turn.unsaved = true;
      },
      ask: (approval, asked) => hold(live, approval, asked, interrupt.signal),
      park: (approval, request) => awaitAnswer(live, { approval, request }, () => live.wake(), bookkeeping),
      tellCap: (text) =>
        services.ledger.tell(before.origin.serverId) && emit({ type: 'notice', code: 'spending_cap', text }),
      emit,
      trace,
    },
  };

  try {
    await drain(turn);
  } finally {
    model.discard();
    live.interrupt = undefined;
  }
  // A turn in which nothing happened, such as a refused press, is no turn to undo, and leaves a cut one as it was.
  const happened = live.head.turn.number === record.number || turn.unsaved || turn.state.agenda.length > 0;
  const { agenda, progress } = before.state;
  if (happened) await Promise.all([save(), log.saveTrace(record.number, steps), services.ledger.save()]);
  else
    await Promise.all([
      commit(live, (head) => ({ ...bookkeeping(head), state: { ...turn.state, agenda, progress } })),
      services.ledger.save(),
    ]);
  live.troubled = false;
  services.counts.turns++;
  return turn.outcome;
}
