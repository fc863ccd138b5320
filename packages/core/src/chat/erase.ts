import type { Entry } from '../state/entry.ts';
import type { Head, TurnRecord } from '../state/head.ts';
import type { Input } from '../state/input.ts';
import { outdated } from '../state/memory.ts';
import { OK, type Outcome, refusal } from '../state/outcome.ts';
import { type State, withProgress } from '../state/state.ts';
import { type Task, withoutReply } from '../state/task.ts';
import { dropHeld, withdraw } from './approvals.ts';
import { commit } from './commit.ts';
import { echoesOf, type Saying, wordsIn } from './echoes.ts';
import { flushed, type Live } from './live.ts';
import { redactProse, redactState } from './redact.ts';
import { holdsAny, isNamed, rewriteStates, rewriteTurns, turnsWith } from './rewrite.ts';

export const NOT_FOUND = refusal('not_found', 'No such message is in this scene.');

/** The turns before an erased message that are read to learn which of its words were common knowledge. */
const LOOK_BACK = 100;

type Erasure = {
  /** The oldest turn to read. */
  from: number;
  /** The entry as it is kept, or nothing if it goes. */
  keep(entry: Entry): Entry | undefined;
  drops(input: Input): boolean;
  state(state: State): State;
  head?(head: Head): Partial<Head>;
  /** More that is being erased, and that others may have repeated. */
  also?: string;
  /** What is taken out of variables. A single word may well be a value that the rules look for. */
  inRules: 'quotations' | 'giveaways';
};

async function turnsFrom({ log, head }: Live, from: number): Promise<TurnRecord[]> {
  const pages = [[head.turn]];
  for await (const page of log.pages(head.turn.number, from)) pages.push(page);
  return pages.reverse().flat();
}

/** Only a person's own words are looked for elsewhere: their messages, and the arguments of their calls. */
function sayingsOf(entry: Entry, goes: boolean): Saying[] {
  const given = 'arguments' in entry ? wordsIn(entry.arguments) : '';
  return [
    { text: given, erased: goes && entry.kind === 'call' && entry.role === undefined },
    { text: entry.text, erased: goes && entry.kind === 'player' },
  ];
}

/** The entries themselves go last, so that after a crash the same request finds them and finishes the job. */
async function carryOut(live: Live, { from, keep, drops, state, head, also = '', inRules }: Erasure): Promise<Outcome> {
  const { scenario } = live.table;
  const turns = await turnsFrom(live, from);
  const said = turns.flatMap(({ entries }) => entries.flatMap((entry) => sayingsOf(entry, !keep(entry))));
  const echoes = echoesOf(scenario, [{ text: also, erased: true }, ...said]);
  const hush = <Value>(record: Value): Value => redactProse(record, echoes.giveaways);
  const changes = (entry: Entry): boolean => !keep(entry) || hush(entry) !== entry;
  const oldest = turns.find(({ entries }) => entries.some(changes))?.number ?? Infinity;

  await rewriteStates(live, oldest, (before) => {
    const memory = outdated(before.memory, oldest);
    return redactState(state({ ...before, memory }), scenario, echoes.giveaways, echoes[inRules]);
  });
  const hushed = await rewriteTurns(live, turns, (entry) => (keep(entry) ? hush(entry) : entry));
  const { inbox } = await commit(live, (latest) => ({
    ...latest,
    ...head?.(latest),
    inbox: latest.inbox.filter((input) => !drops(input)).map(hush),
    approvals: latest.approvals.map(hush),
    seq: latest.seq + 1,
  }));
  const dropped = inbox.filter(drops).map(({ id }) => id);
  live.queue.settle(dropped, refusal('not_found', 'It was erased before its turn came.'));
  await rewriteTurns(live, hushed, keep);
  const stillHeld = live.head.state.agenda.some((task) => task.do === 'fire' && task.id === live.waits.held?.id);
  if (!stillHeld) await dropHeld(live);
  return OK;
}

/** A reply to a message that is gone is not written, unless another message in its turn still waits for it. */
function withoutAnswer(state: State, { entries }: TurnRecord, goes: (entry: Entry) => boolean): State {
  const messages = entries.filter(({ kind }) => kind === 'player');
  const isAbout = (task: Task): boolean => 'cue' in task && messages.some(({ id }) => id === task.cue.message);
  if (!messages.every(goes) || !state.agenda.some(isAbout)) return state;
  const isReaction = (task: Task): boolean => isAbout(task) && ['events', 'actions', 'listen'].includes(task.do);
  const agenda = withoutReply(state.agenda).filter((task) => !isReaction(task));
  return withProgress({ ...state, agenda }, { replyOwed: false });
}

export async function erase(live: Live, ids: readonly string[]): Promise<Outcome> {
  const goes = (item: Entry | Input): boolean => isNamed(item, ids);
  const run = async (): Promise<Outcome> => {
    if (!(await holdsAny(live, ids))) return NOT_FOUND;
    const { turn } = live.head;
    const [oldest = turn] = await turnsWith(live, ids);
    return carryOut(live, {
      from: Math.max(0, oldest.number - LOOK_BACK),
      keep: (entry) => (goes(entry) ? undefined : entry),
      drops: goes,
      state: (state) => withoutAnswer(state, turn, goes),
      inRules: 'quotations',
    });
  };
  await flushed(live);
  // Most deleted messages were never part of the scene, and must not interrupt it. Nor must a proxy's deletion of a
  // waiting message, which an edit that is queued will have given another id.
  const mayCome = live.queue.hasJobs;
  const urgent = (!mayCome && live.head.inbox.some(goes)) || (await turnsWith(live, ids)).length > 0;
  return urgent || mayCome ? live.queue.add(run, { urgent }) : NOT_FOUND;
}

/** The chance of a reply stays, since others may share the turn. */
function withoutPlayer(state: State, player: string): State {
  const agenda = state.agenda.flatMap((task): Task[] => {
    if (task.do === 'answer') return [task.cue.player === player ? { ...task, cue: {} } : task];
    if (task.do === 'seat') return task.player.id === player ? [] : [task];
    const about = task.do === 'post' ? task.entry : 'cue' in task ? task.cue : task;
    return 'player' in about && about.player === player ? [] : [task];
  });
  return {
    ...state,
    agenda,
    players: state.players.filter(({ id }) => id !== player),
    activeParts: state.activeParts.filter(({ cue }) => cue.player !== player),
    setAside: state.setAside.filter((aside) => aside.player !== player),
  };
}

export async function forget(live: Live, player: string): Promise<Outcome> {
  const isOthers = (item: { player?: string }): boolean => item.player !== player;
  // A call that a character made stays, with no word of whom it was for.
  const keep = (entry: Entry): Entry | undefined => {
    if (!('player' in entry) || isOthers(entry)) return entry;
    return entry.kind === 'call' && entry.role !== undefined ? { ...entry, player: undefined } : undefined;
  };
  const run = async (): Promise<Outcome> => {
    await withdraw(live, ({ approval }) => !isOthers(approval));
    const { turn, personas } = live.head;
    return carryOut(live, {
      from: 0,
      keep,
      drops: (input) => input.player?.id === player,
      state: (state) =>
        withoutPlayer(
          withoutAnswer(state, turn, (entry) => !keep(entry)),
          player,
        ),
      head: (head) => ({ personas: head.personas.filter(isOthers), recent: head.recent.filter(isOthers) }),
      also: personas.find((persona) => !isOthers(persona))?.description,
      inRules: 'giveaways',
    });
  };
  await flushed(live);
  return live.queue.add(run, { urgent: true });
}
