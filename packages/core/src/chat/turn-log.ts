import { chatSeconds, type Head } from '../state/head.ts';
import type { Input } from '../state/input.ts';
import type { TraceStep } from '../state/trace.ts';
import type { Turn } from '../turn/turn.ts';
import type { Beginning, Start } from './beginning.ts';
import { markReply, markTurn, undoFromAt } from './checkpoints.ts';
import { commit } from './commit.ts';
import type { Live } from './live.ts';

const REPLY_TIMES = 8;

/** How a running turn gets into the store. */
export type TurnLog = {
  /** Seconds between the latest replies, ending with the wait before this turn. */
  gaps: number[];
  /** Finds a waiting message, which leaves the inbox with the next commit. */
  take(id: string): Input | undefined;
  trace(step: TraceStep): void;
  markReply(turn: Turn): void;
  /** What every commit of this turn changes besides its state. */
  bookkeeping(head: Head): Head;
  save(turn: Turn): Promise<void>;
  close(turn: Turn): Promise<void>;
};

export async function turnLog(live: Live, { record, later }: Start, beginning?: Beginning): Promise<TurnLog> {
  const { head: before, log } = live;
  const now = live.services.clock.now();
  const times = [...before.replyTimes, now];
  const tried = beginning?.timer === undefined ? undefined : { [beginning.timer]: chatSeconds(before, now) };
  // A message leaves the inbox only as it is heard. A call that returns from approval is another object with its id.
  const taken = new Set<Input>(beginning?.inputs?.filter(({ kind }) => kind !== 'message'));
  const steps = beginning ? [] : await log.trace(record.number);
  let { replyTimes } = before;
  let arriving = beginning?.arriving;
  let replyStart: Pick<Turn, 'state' | 'record'> | undefined;

  function admitted(head: Head): Head {
    return arriving?.admit(head) ?? head;
  }

  function bookkeeping(head: Head): Head {
    const inbox = head.inbox.filter((input) => !taken.has(input));
    return { ...head, inbox, replyTimes, postponed: { ...head.postponed, ...tried } };
  }

  async function save(turn: Turn): Promise<void> {
    const previous = live.head.turn;
    const isNew = previous.number < record.number;
    const undoFrom = isNew ? undoFromAt(live, record.number) : live.head.undoFrom;
    const first = (): Promise<unknown> =>
      Promise.all([isNew && markTurn(live), replyStart && markReply(live, replyStart.state, replyStart.record)]);
    const state = later.length > 0 ? { ...turn.state, agenda: [...turn.state.agenda, ...later] } : turn.state;
    turn.unsaved = false;
    await commit(
      live,
      (head) => ({ ...bookkeeping(admitted(head)), undoFrom, state, turn: turn.record, seq: turn.seq }),
      { first, stored: arriving?.stored },
    );
    arriving = replyStart = undefined;
    if (isNew) live.window?.push(previous);
  }

  return {
    gaps: times.slice(1).map((time, index) => (time - (times[index] ?? time)) / 1000),
    bookkeeping,
    save,
    take(id: string): Input | undefined {
      const input = admitted(live.head).inbox.find((waiting) => waiting.id === id);
      if (input) taken.add(input);
      return input;
    },
    trace(step: TraceStep): void {
      steps.push(step.type === 'request' ? { ...step, prompt: undefined } : step);
      live.emit({ type: 'trace', turn: record.number, step });
    },
    markReply(turn: Turn): void {
      replyTimes = times.slice(-REPLY_TIMES);
      replyStart = { state: turn.state, record: turn.record };
      turn.record = { ...turn.record, replied: true };
      turn.unsaved = true;
    },
    async close(turn: Turn): Promise<void> {
      if (live.broken) throw live.broken;
      const happened = live.head.turn.number === record.number || turn.unsaved || turn.state.agenda.length > 0;
      if (happened) return void (await Promise.all([save(turn), log.saveTrace(record.number, steps)]));
      // A turn in which nothing happened, such as a refused press, is no turn to undo, and leaves a cut one as it was.
      const { agenda, progress } = before.state;
      await commit(live, (head) => ({ ...bookkeeping(head), state: { ...turn.state, agenda, progress } }));
    },
  };
}
