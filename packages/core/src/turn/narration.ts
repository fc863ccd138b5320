import { openCue } from '../firing/cast.ts';
import { witnessesIn } from '../firing/messages.ts';
import { describe } from '../firing/read.ts';
import { storyPrompt } from '../model/prompt/prompts.ts';
import { draw } from '../rules/dice.ts';
import { firstSentences } from '../rules/words.ts';
import { countMessage, rolesOnStage } from '../state/state.ts';
import type { Task, TaskOf } from '../state/task.ts';
import { contextsFor } from './contexts.ts';
import { tidyName, withNewcomer } from './players.ts';
import { nothingWritten } from './reply.ts';
import { Speech } from './speech.ts';
import { addEntry, sourcesOf, type Turn, viewOf } from './turn.ts';

/** Each character on stage says its greeting, or one of them by the dice. */
export function greet(turn: Turn, { player }: TaskOf<'greet'>): Task[] {
  const { table } = turn;
  const state = player
    ? withNewcomer(table.scenario, turn.state, { id: player.id, name: tidyName(player.name) })
    : turn.state;
  for (const { key, name, greetings } of rolesOnStage(table.scenario, state)) {
    const [value] = draw(turn.state.chance, `${key}!`);
    const greeting = greetings[Math.floor(value * greetings.length)] ?? [];
    const text = describe({ table, state, cue: { player: player?.id } }, { name: key, role: key }, greeting).trim();
    if (!text) continue;
    addEntry(turn, { kind: 'character', role: key, speaker: name, text, witnesses: witnessesIn(turn) });
    turn.state = { ...countMessage(turn.state), lastSpeaker: turn.state.lastSpeaker ?? key };
  }
  return [];
}

/** The narrator knows nothing that is kept for one role, even if that role's firing asked for the story. */
export async function story(turn: Turn, task: TaskOf<'story'>): Promise<Task[]> {
  const sources = sourcesOf(turn);
  const contexts = contextsFor(viewOf(turn, openCue(task.cue)), sources.entries).shown;
  const players = turn.state.players.map(({ name }) => name);
  const speech = new Speech([turn.table.scenario.narrator.name], players);
  speech.push(await turn.model.write(storyPrompt(sources, contexts, task), turn.signal), true);
  const text = task.maxSentences ? firstSentences(speech.text, task.maxSentences) : speech.text;
  if (!text) throw nothingWritten();
  addEntry(turn, { kind: 'story', text, narrate: task.narrate ?? true, witnesses: witnessesIn(turn) });
  return [];
}
