import { StageflagError } from '../errors.ts';
import { witnessesIn } from '../firing/messages.ts';
import { describe } from '../firing/read.ts';
import { storyPrompt } from '../model/prompt/prompts.ts';
import { draw } from '../rules/dice.ts';
import { firstSentences } from '../rules/words.ts';
import { countMessage, rolesOnStage } from '../state/state.ts';
import type { Task, TaskOf } from '../state/task.ts';
import { contextsFor } from './contexts.ts';
import { Speech } from './speech.ts';
import { addEntry, sourcesOf, type Turn, viewOf } from './turn.ts';

/** Each character on stage says its greeting, or one of them by the dice. */
export function greet(turn: Turn): Task[] {
  for (const { key, name, greetings } of rolesOnStage(turn.table.scenario, turn.state)) {
    const [value] = draw(turn.state.chance, `${key}!`);
    const text = describe(
      viewOf(turn, {}),
      { name: key, role: key },
      greetings[Math.floor(value * greetings.length)] ?? [],
    ).trim();
    if (!text) continue;
    addEntry(turn, { kind: 'character', role: key, speaker: name, text, witnesses: witnessesIn(turn) });
    turn.state = { ...countMessage(turn.state), lastSpeaker: turn.state.lastSpeaker ?? key };
  }
  return [];
}

/** The narrator knows nothing that is kept for one role, even if that role's firing asked for the story. */
export async function story(turn: Turn, task: TaskOf<'story'>): Promise<Task[]> {
  const { role, speaker } = task.cue;
  const view = viewOf(turn, { ...task.cue, role: undefined, speaker: role ?? speaker });
  const sources = sourcesOf(turn);
  const written = await turn.model.write(
    storyPrompt(sources, contextsFor(view, sources.entries).shown, task),
    turn.signal,
  );
  const speech = new Speech(
    [turn.table.scenario.narrator.name],
    turn.state.players.map(({ name }) => name),
  );
  speech.push(written, true);
  const text = task.maxSentences ? firstSentences(speech.text, task.maxSentences) : speech.text;
  if (!text) throw new StageflagError('model_empty', 'The model wrote nothing that could be shown.');
  addEntry(turn, { kind: 'story', text, narrate: task.narrate ?? true, witnesses: witnessesIn(turn) });
  return [];
}
