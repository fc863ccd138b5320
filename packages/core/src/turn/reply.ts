import { StageflagError } from '../errors.ts';
import { markOnce } from '../firing/holdings.ts';
import { roleOf, witnessesIn } from '../firing/messages.ts';
import type { ReplyEvent, ReplyPrompt } from '../model/model.ts';
import type { Role } from '../scenario/compile-role.ts';
import { chooseSpeaker } from '../state/speaker.ts';
import { countMessage, playerIn, rolesOnStage, withProgress } from '../state/state.ts';
import type { FireTask, RoundTask, Task, TaskOf } from '../state/task.ts';
import { afterReply, announce, beforeReply } from './plan.ts';
import { firstPrompt, nextPrompt } from './reply-prompt.ts';
import { Speech } from './speech.ts';
import { addEntry, freshId, messageIn, noteProblem, type Turn, traceOffer } from './turn.ts';

type End = Omit<ReplyEvent & { type: 'end' }, 'type'>;

/** Chooses a speaker if anything has asked for a reply, and comes back afterwards in case something asks again. */
export function answer(turn: Turn, task: TaskOf<'answer'>): Task[] {
  const { state, table } = turn;
  const { replyOwed, replies } = state.progress;
  const speaker = replyOwed && !state.ended && chooseSpeaker(table.scenario, state, messageIn(turn, task.cue.message));
  if (!speaker) return [];
  if (replies >= table.limits.repliesPerInput) {
    noteProblem(turn, 'limit', `No further reply: the limit repliesPerInput (${replies}) was reached.`);
    return [];
  }
  turn.state = withProgress(state, { replies: replies + 1 });
  return [...beforeReply({ ...task.cue, role: speaker.key }), task];
}

/** Begins the reply. What ran since the speaker was chosen may have forced another, or sent this one off. */
export async function reply(turn: Turn, task: TaskOf<'reply'>): Promise<Task[]> {
  const { scenario } = turn.table;
  const stays =
    turn.state.forcedSpeaker === undefined &&
    rolesOnStage(scenario, turn.state).some(({ key }) => key === task.cue.role);
  const role = stays ? task.cue.role : chooseSpeaker(scenario, turn.state, messageIn(turn, task.cue.message))?.key;
  if (role === undefined) return [];
  if (!turn.record.replied) await turn.host.markReply();
  turn.state = { ...turn.state, forcedSpeaker: undefined, lastSpeaker: role };
  turn.reply = undefined;
  const cue = { ...task.cue, role };
  return [announce('generating', cue), { do: 'round', cue, role, reply: freshId(turn), number: 0, once: [] }];
}

function speechFor({ table: { scenario }, state }: Turn, speaker: Role): Speech {
  const others = [
    ...scenario.roles.filter((role) => role !== speaker).flatMap(({ aliases }) => aliases),
    ...state.players.map(({ name }) => name),
    scenario.narrator.name,
  ];
  return new Speech(speaker.aliases, speaker.speaksForOthers ? [] : others);
}

/** Streams one request, and adds its text to the turn. If it fails, what was shown is taken back. */
async function speak(turn: Turn, prompt: ReplyPrompt, speaker: Role, replyId: string): Promise<End & { text: string }> {
  const speech = speechFor(turn, speaker);
  const abort = new AbortController();
  const stop = (): void => abort.abort(turn.signal.reason);
  let id: string | undefined;
  let end: End = { calls: [] };
  const retract = (): void => {
    if (id) turn.host.emit({ type: 'retract', ids: [id] });
    id = undefined;
  };
  const show = ({ text, restarted }: ReturnType<Speech['push']>): void => {
    if (restarted) retract();
    if (!text) return;
    id ??= freshId(turn);
    turn.host.emit({ type: 'text', id, role: speaker.key, speaker: speaker.name, delta: text });
  };

  turn.signal.throwIfAborted();
  turn.signal.addEventListener('abort', stop);
  try {
    for await (const event of turn.model.reply(prompt, abort.signal)) {
      if (event.type === 'end') end = event;
      else show(speech.push(event.delta));
      if (speech.stopped) break;
    }
    show(speech.push('', true));
  } catch (error) {
    retract();
    throw error;
  } finally {
    turn.signal.removeEventListener('abort', stop);
    if (speech.stopped) abort.abort();
  }
  const witnesses = [...new Set([...witnessesIn(turn), speaker.key])];
  if (id)
    addEntry(
      turn,
      { kind: 'character', role: speaker.key, speaker: speaker.name, text: speech.text, reply: replyId, witnesses },
      id,
    );
  return { ...(speech.stopped ? { calls: [] } : end), text: speech.text };
}

/** The reply counts as one message, and the contexts that were only for it go. */
function finish(turn: Turn, { cue, reply: replyId, once }: RoundTask): Task[] {
  let state = { ...turn.state, activeParts: turn.state.activeParts.filter(({ read }) => !read) };
  for (const part of once.flatMap((name) => turn.table.scenario.parts.get(name) ?? [])) {
    if (part.once === true || playerIn(state, cue.player)) state = markOnce({ table: turn.table, state, cue }, part);
  }
  turn.reply = undefined;
  const spoke = messageIn(turn, replyId) !== undefined;
  turn.state = spoke ? countMessage(state) : state;
  return spoke
    ? afterReply({ ...cue, message: replyId })
    : [announce('generatingComplete', { ...cue, message: undefined })];
}

/** One request of the tool loop. Its calls go on the agenda, with the next round behind them. */
export async function round(turn: Turn, task: RoundTask): Promise<Task[]> {
  const { cue, number } = task;
  const { prompt, tail, tools, contexts } = turn.reply
    ? nextPrompt(turn, cue, turn.reply)
    : firstPrompt(turn, cue, number > 0);
  if (number === 0) {
    traceOffer(turn, { of: 'contexts', timing: 'reply' }, contexts);
    traceOffer(turn, { of: 'tools', timing: 'reply' }, tools);
    turn.state = {
      ...turn.state,
      activeParts: turn.state.activeParts.map((active) => ({ ...active, read: active.layer === undefined })),
    };
  }
  turn.state = withProgress(turn.state, { replyOwed: false });
  turn.host.emit({ type: 'speaking', role: task.role });

  const { text, calls, native, cut } = await speak(turn, prompt, roleOf(turn.table, task.role), task.reply);
  if (number === 0 && !text && calls.length === 0)
    throw new StageflagError('model_empty', 'The model wrote nothing that could be shown.');
  if (cut)
    noteProblem(turn, 'limit', `The reply was cut short: the limit replyTokens (${prompt.maxTokens}) was reached.`);
  const next = {
    ...task,
    number: number + 1,
    once: [...new Set([...task.once, ...contexts.offered.filter((part) => part.once).map(({ name }) => name)])],
  };
  if (calls.length === 0) return finish(turn, next);
  if (number >= turn.table.limits.toolRounds) {
    noteProblem(turn, 'limit', `No further tool was called: the limit toolRounds (${number}) was reached.`);
    return finish(turn, next);
  }
  const fires = calls.map(
    ({ name, input }): FireTask => ({
      do: 'fire',
      id: freshId(turn),
      name,
      arguments: input,
      source: 'reply',
      cue,
      depth: 0,
    }),
  );
  turn.reply = { prompt, tail, round: { text, calls, native }, answers: fires.map(({ id }) => id), seen: turn.seq };
  turn.unsaved = true;
  return [...fires, next];
}
