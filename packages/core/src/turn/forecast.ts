import type { Forecast } from '../model/early.ts';
import { chooseSpeaker } from '../state/speaker.ts';
import type { TaskOf } from '../state/task.ts';
import { layersAt, passFor } from './passes.ts';
import { firstPrompt } from './reply-prompt.ts';
import { messageIn, type Turn, viewOf } from './turn.ts';

/** What would be asked next if this pass picked nothing. */
export function forecast(turn: Turn, { point, cue }: TaskOf<'actions'>): Forecast | undefined {
  const { state, table } = turn;
  const next = state.agenda[1];
  if (point === 'beforeCharacter' && next?.do === 'reply') return { reply: firstPrompt(turn, cue).prompt };
  if (point !== 'afterUser' || next?.do !== 'answer' || !state.progress.replyOwed) return undefined;
  const speaker = chooseSpeaker(table.scenario, state, messageIn(turn, next.cue.message));
  if (!speaker) return undefined;
  const view = viewOf(turn, { ...next.cue, role: speaker.key });
  const { layers } = layersAt(view, 'beforeCharacter');
  const asked = layers.filter(({ offered }) => offered.length > 0);
  return {
    reply: firstPrompt(turn, view.cue).prompt,
    pick: asked.length > 0 ? passFor(turn, view, 'beforeCharacter', layers, asked) : undefined,
  };
}
