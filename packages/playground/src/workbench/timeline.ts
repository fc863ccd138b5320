import { type Chat, type ChatEvent, explain, type Prompt, type TraceStep, turnOf, type Usage } from '#core';
import type { Deed } from './recording.ts';

const KEPT_TURNS = 60;

export type Beat =
  | Exclude<TraceStep, { type: 'offer' | 'request' }>
  | { type: 'offer'; of: string; timing: string; offered: string[]; withheld: [name: string, why: string][] }
  | { type: 'request'; kind: Prompt['kind']; role?: string; ms: number; usage: Usage; prompt?: number }
  | { type: 'entry'; id: string; kind: string; speaker?: string; text: string; takenBack?: boolean };

/** `number` is the engine's, which is used again after an undo. */
export type Turn = {
  id: number;
  number: number;
  title: string;
  beats: Beat[];
  ms: number;
  dollars: number;
  undone?: boolean;
};

export type Timeline = {
  /** Oldest first. */
  turns: readonly Turn[];
  /** Prompts are large, so a beat only holds the number of its own. */
  prompt(number: number): Prompt | undefined;
  hear(event: ChatEvent, cause: Deed | undefined): void;
  /** Marks the turns that the chat no longer has. */
  rewind(chat: Chat): Promise<void>;
};

function titleOf(deed: Deed | undefined): string {
  if (!deed) return 'The scene opens';
  if (deed.kind === 'say') return `${deed.player}: ${deed.text}`;
  if ('name' in deed) return `${deed.player} ${deed.kind === 'press' ? 'presses' : 'fires'} ${deed.name}`;
  if (deed.kind === 'adjust') return 'Flags or variables are edited';
  if ('seconds' in deed) return 'Time passes';
  return 'player' in deed ? `${deed.player}: ${deed.kind}` : `Scene: ${deed.kind}`;
}

export function createTimeline(): Timeline {
  const turns: Turn[] = [];
  const prompts = new Map<number, Prompt>();
  let count = 0;
  let running: { turn: Turn; started: number } | undefined;

  function add(number: number, beat: Beat, cause: Deed | undefined): void {
    if (running?.turn.number !== number) {
      const turn = { id: ++count, number, title: titleOf(cause), beats: [], ms: 0, dollars: 0 };
      running = { turn, started: performance.now() };
      turns.push(turn);
      for (const old of turns.splice(0, turns.length - KEPT_TURNS).flatMap(({ beats }) => beats)) {
        if (old.type === 'request' && old.prompt) prompts.delete(old.prompt);
      }
    }
    running.turn.beats.push(beat);
    running.turn.ms = performance.now() - running.started;
    if (beat.type === 'request') running.turn.dollars += beat.usage.dollars;
  }

  function beatOf(step: TraceStep): Beat {
    if (step.type === 'offer') return { ...step, withheld: step.withheld.map(([name, why]) => [name, explain(why)]) };
    if (step.type !== 'request') return step;
    if (step.prompt) prompts.set(++count, structuredClone(step.prompt));
    return { ...step, prompt: step.prompt && count };
  }

  return {
    turns,
    prompt: (number) => prompts.get(number),
    async rewind(chat: Chat): Promise<void> {
      const played = [...turns];
      const { turn: newest } = await chat.inspect();
      for (const turn of played) turn.undone ||= turn.number > newest;
    },
    hear(event: ChatEvent, cause: Deed | undefined): void {
      if (event.type === 'trace') add(event.turn, beatOf(event.step), cause);
      if (event.type === 'entry') {
        const { entry } = event;
        const { id, kind, speaker } = entry;
        const text = kind === 'call' ? `${entry.name} ${JSON.stringify(entry.arguments)} → ${entry.text}` : entry.text;
        add(turnOf(id) ?? 0, { type: 'entry', id, kind, speaker, text }, cause);
      }
      if (event.type === 'idle') running = undefined;
      if (event.type !== 'retract') return;
      for (const beat of turns.flatMap(({ beats }) => beats)) {
        if (beat.type === 'entry' && event.ids.includes(beat.id)) beat.takenBack = true;
      }
    },
  };
}
