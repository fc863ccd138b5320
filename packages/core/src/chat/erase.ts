import type { Scenario } from '../scenario/scenario.ts';
import type { Entry } from '../state/entry.ts';
import type { Head, TurnRecord } from '../state/head.ts';
import type { Input } from '../state/input.ts';
import { OK, type Outcome, refusal } from '../state/outcome.ts';
import { type State, withProgress } from '../state/state.ts';
import { type Task, withoutReply } from '../state/task.ts';
import { reconcile } from '../state/variables.ts';
import { tidyName } from '../turn/players.ts';
import { denyAll, dropHeld } from './approvals.ts';
import { tooLong } from './inbox.ts';
import { type Live, settle } from './live.ts';
import { enqueue } from './queue.ts';
import { giveaways, quotations, redact } from './redact.ts';
import { isNamed, rewrite, turnsWith } from './rewrite.ts';
import { summariseIfDue } from './summarise.ts';

const NOT_FOUND = refusal('not_found', 'No such message is in this scene.');

/** Drops entries, and takes what they said out of the rest of their turn, where a reply or a call may repeat it. */
function without(entries: Entry[], isErased: (entry: Entry) => boolean): Entry[] {
  const needles = giveaways(
    entries.filter((entry) => isErased(entry) && entry.kind === 'player').map(({ text }) => text),
  );
  return entries
    .filter((entry) => !isErased(entry))
    .map((entry) => {
      if (entry.kind === 'player' || entry.kind === 'sound') return entry;
      const text = entry.kind === 'appTrigger' ? entry.text : redact(entry.text, needles);
      return { ...entry, text, ...('arguments' in entry && { arguments: redact(entry.arguments, needles) }) } as Entry;
    });
}

function dropInputs(live: Live, head: Head, isErased: (input: Input) => boolean): Input[] {
  settle(
    live,
    head.inbox.filter(isErased).map(({ id }) => id),
    refusal('not_found', 'It was erased before its turn came.'),
  );
  return head.inbox.filter((input) => !isErased(input));
}

async function knows(live: Live, ids: readonly string[]): Promise<boolean> {
  // The newest turn may move to a record of its own while the store is read, so look at the head first.
  const { inbox, turn } = live.head;
  return (
    inbox.some(({ id }) => ids.includes(id)) ||
    turn.entries.some((entry) => isNamed(entry, ids)) ||
    (await turnsWith(live, ids)).length > 0
  );
}

async function finish(live: Live): Promise<Outcome> {
  if (!live.head.state.agenda.some((task) => task.do === 'fire' && task.id === live.held?.id)) await dropHeld(live);
  await summariseIfDue(live);
  return OK;
}

/** A reply to a message that is gone is not written, unless another message in its turn still waits for it. */
function withoutAnswerTo(state: State, erased: string[], turn: TurnRecord): State {
  const isAbout = (task: Task): boolean => 'cue' in task && erased.includes(task.cue.message ?? '');
  const orphaned =
    state.agenda.some(isAbout) && turn.entries.every((entry) => entry.kind !== 'player' || erased.includes(entry.id));
  if (!orphaned) return state;
  const agenda = withoutReply(state.agenda).filter(
    (task) => !(isAbout(task) && ['events', 'actions', 'listen'].includes(task.do)),
  );
  return withProgress({ ...state, agenda }, { replyOwed: false });
}

export async function erase(live: Live, ids: readonly string[]): Promise<Outcome> {
  // Most deleted messages were never part of the scene, and must not interrupt it.
  if (!(await knows(live, ids)) && !live.jobs.length) return NOT_FOUND;
  const run = async (): Promise<Outcome> => {
    if (!(await knows(live, ids))) return NOT_FOUND;
    const { turn } = live.head;
    const erased = turn.entries.filter((entry) => isNamed(entry, ids)).map(({ id }) => id);
    await rewrite(live, {
      turns: await turnsWith(live, ids),
      entries: (entries) => without(entries, (entry) => isNamed(entry, ids)),
      state: (state) => withoutAnswerTo(state, erased, turn),
      head: (head) => ({ inbox: dropInputs(live, head, ({ id }) => ids.includes(id)) }),
    });
    return finish(live);
  };
  return enqueue(live, run, true);
}

/** The state without a player, and without any message of theirs that a script has copied whole. */
function withoutPlayer(state: State, player: string, quoted: string[], scenario: Scenario): State {
  const isTheirs = (task: Task): boolean =>
    ('cue' in task && task.cue.player === player) ||
    (task.do === 'seat' && task.player.id === player) ||
    (task.do === 'post' && 'player' in task.entry && task.entry.player === player);
  const { variables, contexts, actionSets } = state;
  const shared = JSON.stringify([variables, contexts, actionSets, state.setAside, state.players]);
  const needles = quoted.filter((text) => shared.includes(JSON.stringify(text).slice(1, -1)));
  const clean = (held: State['variables']): State['variables'] =>
    Object.fromEntries(
      Object.entries(held).map(([name, value]) => {
        const redacted = value === undefined ? value : redact(value, needles);
        // A value that must be one of a few choices is the scenario's word, whoever else has said it.
        return [
          name,
          scenario.names.variables.get(name)?.schema.safeParse(redacted).success === false ? value : redacted,
        ];
      }),
    );
  return reconcile(
    {
      ...state,
      variables: clean(variables),
      contexts: contexts.map((context) => ({ ...context, text: redact(context.text, needles) })),
      actionSets: actionSets.map(({ key, parts }) => ({
        key,
        parts: redact(
          parts,
          needles.filter((text) => !/^\w+$/.test(text)),
        ),
      })),
      players: state.players
        .filter(({ id }) => id !== player)
        .map((other) => ({ ...other, variables: clean(other.variables) })),
      activeParts: state.activeParts.filter(({ cue }) => cue.player !== player),
      setAside: state.setAside
        .filter((aside) => aside.player !== player)
        .map((aside) => ({ ...aside, value: redact(aside.value, needles) })),
      agenda: state.agenda.filter((task) => !isTheirs(task)),
    },
    scenario,
  );
}

export async function forget(live: Live, player: string): Promise<Outcome> {
  // A call that a character made stays, with what it repeats of the player taken out.
  const isTheirs = (entry: Entry): boolean =>
    'player' in entry && entry.player === player && (entry.kind !== 'call' || entry.role === undefined);
  const anonymous = (entry: Entry): Entry =>
    entry.kind === 'call' && entry.player === player ? { ...entry, player: undefined } : entry;
  const turns = [live.head.turn];
  for await (const page of live.log.pages(live.head.turn.number)) turns.push(...page);
  const said = turns.flatMap(({ entries }) => entries.filter((entry) => entry.kind === 'player' && isTheirs(entry)));
  const quoted = quotations(said.map(({ text }) => text));
  await denyAll(live, ({ approval }) => approval.player === player);
  await rewrite(live, {
    turns: turns.filter(({ entries }) => entries.some((entry) => 'player' in entry && entry.player === player)),
    entries: (entries) => without(entries, isTheirs).map(anonymous),
    state: (state) => withoutPlayer(state, player, quoted, live.table.scenario),
    head: (head) => ({
      inbox: dropInputs(live, head, (input) => input.player?.id === player),
      personas: head.personas.filter((persona) => persona.player !== player),
      recent: head.recent.filter((arrival) => arrival.player !== player),
    }),
  });
  return finish(live);
}

export async function edit(
  live: Live,
  id: string,
  change: { text?: string; speaker?: string; id?: string },
): Promise<Outcome> {
  const long = tooLong(live, change.text ?? '');
  if (long) return long;
  if (change.text?.trim() === '') return erase(live, [id]);
  if (!(await knows(live, [id])) && !live.jobs.length) return NOT_FOUND;
  const speaker = change.speaker === undefined ? undefined : tidyName(change.speaker);
  const editEntry = (entry: Entry): Entry => {
    const text = change.text ?? entry.text;
    return entry.kind === 'player'
      ? { ...entry, text, speaker: speaker ?? entry.speaker, messageId: change.id ?? entry.messageId }
      : { ...entry, text };
  };
  const editInput = (input: Input): Input =>
    input.kind === 'message' && input.messageId === id
      ? { ...input, text: change.text ?? input.text, alias: speaker ?? input.alias, messageId: change.id ?? id }
      : input;
  return enqueue(live, async () => {
    if (!(await knows(live, [id]))) return NOT_FOUND;
    await rewrite(live, {
      turns: await turnsWith(live, [id]),
      entries: (entries) => entries.map((entry) => (isNamed(entry, [id]) ? editEntry(entry) : entry)),
      head: (head) => ({ inbox: head.inbox.map(editInput) }),
    });
    return finish(live);
  });
}
