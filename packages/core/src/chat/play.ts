import { newId } from '../state/entry.ts';
import type { ChatEvent } from '../state/events.ts';
import { chatSeconds, isSilentlyCut } from '../state/head.ts';
import { OK, type Outcome } from '../state/outcome.ts';
import { drain, failure } from '../turn/drain.ts';
import type { Turn } from '../turn/turn.ts';
import { awaitAnswer, dropHeld, hold } from './approvals.ts';
import { type Beginning, beginTurn } from './beginning.ts';
import { earlyModelFor } from './chat-model.ts';
import { commit } from './commit.ts';
import type { Live } from './live.ts';
import { type TurnLog, turnLog } from './turn-log.ts';
import { windowOf } from './window.ts';

/** Tells players that a turn did not finish, so that they can have it resumed. */
export async function reportCut(live: Live): Promise<void> {
  if (!isSilentlyCut(live.head)) return;
  const report = failure('The bot was interrupted before it had finished.');
  await commit(live, ({ turn, ...head }) => {
    const entry = { ...report, id: newId(turn.number), seq: head.seq + 1 };
    return { ...head, seq: entry.seq, turn: { ...turn, entries: [...turn.entries, entry] } };
  });
}

async function setUp(live: Live, signal: AbortSignal, beginning?: Beginning): Promise<{ turn: Turn; log: TurnLog }> {
  const { services, table, told } = live;
  const window = await windowOf(live);
  const start = beginning
    ? beginTurn(live, window, beginning)
    : { state: live.head.state, record: live.head.turn, later: [] };
  const { state, record } = start;
  const log = await turnLog(live, start, beginning);
  const prompted = window.filter(({ number }) => number >= state.memory.from && number < record.number);
  const turn: Turn = {
    table,
    model: earlyModelFor(live, log.trace),
    signal,
    state,
    record,
    seq: live.head.seq,
    unsaved: Boolean(beginning?.arriving),
    outcome: OK,
    host: {
      earlier: prompted.flatMap(({ entries }) => entries),
      gaps: log.gaps,
      seconds: () => chatSeconds(live.head, services.clock.now()),
      persona: (player) => live.head.personas.find((persona) => persona.player === player),
      take: log.take,
      commit: () => log.save(turn),
      markReply: () => log.markReply(turn),
      ask: (approval, asked) => hold(live, approval, asked, signal),
      park: (approval, request) => awaitAnswer(live, { approval, request }, log.bookkeeping),
      tellCap(text: string): void {
        if (services.ledger.tell(table.origin.serverId)) live.emit({ type: 'notice', code: 'spending_cap', text });
      },
      emit(event: ChatEvent): void {
        if (event.type === 'text' || event.type === 'calling') told.provisional.add(event.id);
        live.emit(event);
      },
      trace: log.trace,
    },
  };
  return { turn, log };
}

/** Plays a new turn, or with no `beginning` the rest of the newest one. `signal` stops it where it is. */
export async function play(live: Live, signal: AbortSignal, beginning?: Beginning): Promise<Outcome> {
  const { services, told } = live;
  if (beginning && !beginning.aside) await dropHeld(live);
  const { turn, log } = await setUp(live, signal, beginning);
  services.counts.turnsRunning++;
  try {
    await drain(turn);
  } finally {
    turn.model.discard();
    services.counts.turnsRunning--;
  }
  await log.close(turn);
  const goesOn = beginning?.aside || (signal.aborted && !services.stopping);
  if (!goesOn) await reportCut(live);
  told.provisional.clear();
  told.trouble = undefined;
  services.counts.turns++;
  return turn.outcome;
}
