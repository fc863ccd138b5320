import { StageflagError } from '../errors.ts';
import { roleOf } from '../firing/messages.ts';
import { chooseSpeaker } from '../state/speaker.ts';
import { countMessage, rolesOnStage, withProgress } from '../state/state.ts';
import type { Cue, FireTask, RoundTask, Task, TaskOf } from '../state/task.ts';
import { noteLimit } from './chains.ts';
import { markRead, spendContexts } from './contexts.ts';
import { afterReply, announce, beforeReply } from './plan.ts';
import { firstPrompt, nextPrompt } from './reply-prompt.ts';
import { traceOffer } from './sift.ts';
import { speak } from './speak.ts';
import { freshId, messageIn, type Turn, viewOf } from './turn.ts';

export function nothingWritten(): StageflagError {
  return new StageflagError('model_empty', 'The model wrote nothing that could be shown.');
}

function speakerFor(turn: Turn, cue: Cue): string | undefined {
  return chooseSpeaker(turn.table.scenario, turn.state, messageIn(turn, cue.message))?.key;
}

/** Chooses a speaker if anything has asked for a reply, and comes back afterwards in case something asks again. */
export function answer(turn: Turn, task: TaskOf<'answer'>): Task[] {
  const { progress, ended } = turn.state;
  const role = progress.replyOwed && !ended ? speakerFor(turn, task.cue) : undefined;
  if (role === undefined) return [];
  if (progress.replies >= turn.table.limits.repliesPerInput) {
    noteLimit(turn, 'repliesPerInput', 'No further reply');
    return [];
  }
  turn.state = withProgress(turn.state, { replies: progress.replies + 1 });
  return [...beforeReply({ ...task.cue, role }), task];
}

/** Begins the reply. What ran since the speaker was chosen may have forced another, or sent this one off. */
export function reply(turn: Turn, task: TaskOf<'reply'>): Task[] {
  const onStage = rolesOnStage(turn.table.scenario, turn.state).some(({ key }) => key === task.cue.role);
  const role = onStage && turn.state.forcedSpeaker === undefined ? task.cue.role : speakerFor(turn, task.cue);
  if (role === undefined) return [];
  if (!turn.record.replied) turn.host.markReply();
  turn.state = { ...turn.state, forcedSpeaker: undefined, lastSpeaker: role };
  turn.reply = undefined;
  const cue = { ...task.cue, role };
  return [announce('generating', cue), { do: 'round', cue, role, reply: freshId(turn), number: 0, once: [] }];
}

/** The reply counts as one message, and the contexts that were only for it go. */
function finish(turn: Turn, task: RoundTask): Task[] {
  turn.state = spendContexts(viewOf(turn, task.cue), task.once);
  turn.reply = undefined;
  if (!messageIn(turn, task.reply)) return [announce('generatingComplete', { ...task.cue, message: undefined })];
  turn.state = countMessage(turn.state);
  return afterReply({ ...task.cue, message: task.reply });
}

/** One request of the tool loop. Its calls go on the agenda, with the next round behind them. */
export async function round(turn: Turn, task: RoundTask): Promise<Task[]> {
  const { cue, role, number } = task;
  const isFirst = number === 0;
  const { prompt, tail, tools, contexts } = turn.reply
    ? nextPrompt(turn, cue, turn.reply)
    : firstPrompt(turn, cue, !isFirst);
  if (isFirst) {
    traceOffer(turn, { of: 'contexts', timing: 'reply' }, contexts);
    traceOffer(turn, { of: 'tools', timing: 'reply' }, tools);
    turn.state = markRead(turn.state);
  }
  turn.state = withProgress(turn.state, { replyOwed: false });
  turn.host.emit({ type: 'speaking', role });

  const { text, calls, native, cut } = await speak(turn, prompt, roleOf(turn.table, role), task.reply);
  if (isFirst && !text && calls.length === 0) throw nothingWritten();
  if (cut) noteLimit(turn, 'replyTokens', 'The reply was cut short');
  const shownOnce = contexts.offered.filter(({ once }) => once).map(({ name }) => name);
  const next = { ...task, number: number + 1, once: [...new Set([...task.once, ...shownOnce])] };
  if (calls.length === 0) return finish(turn, next);
  if (number >= turn.table.limits.toolRounds) {
    noteLimit(turn, 'toolRounds', 'No further tool was called');
    return finish(turn, next);
  }

  const common = { do: 'fire', source: 'reply', cue, depth: 0 } as const;
  const fires = calls.map(({ name, input }): FireTask => ({ ...common, id: freshId(turn), name, arguments: input }));
  turn.reply = { prompt, tail, round: { text, calls, native }, answers: fires.map(({ id }) => id), seen: turn.seq };
  turn.unsaved = true;
  return [...fires, next];
}
