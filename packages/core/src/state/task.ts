import type { Json } from '../rules/json.ts';
import type { Source, StoryOptions } from '../scenario/script.ts';
import type { EntryDraft } from './entry.ts';
import type { Adjustment, Member, Request } from './input.ts';

/** Who and what a task is about. */
export type Cue = {
  player?: string;
  /** The character who performs it. Parts of other roles are not offered. */
  role?: string;
  /** Who `{{ char }}` is when no one in particular performs it, as in a trigger. */
  speaker?: string;
  /** The id of an entry, or of a reply in several pieces. */
  message?: string;
};

/** The places in a turn where events and actions get their chance. `afterAny` parts join the first and the last. */
export type Point = 'afterUser' | 'beforeCharacter' | 'afterCharacter';

/** What the model said of one layer, and what was on offer when it was asked. */
export type Answer = { layer: string; offered: string[]; pick?: { name: string; arguments: Record<string, Json> } };

export type FireTask = {
  do: 'fire';
  /** The firing's id, and its call entry's. */
  id: string;
  name: string;
  arguments: unknown;
  source: Source;
  cue: Cue;
  /** How many triggers led here. */
  depth: number;
  /** A timing or a timer fires it, so `after` and `probability` apply. */
  scheduled?: boolean;
  /** Someone asked for it, and waits to hear how it went. */
  request?: Request & { id: string };
  /** How far it had got when it was last stored, so that a restart repeats neither step. */
  reached?: 'approval' | 'code';
  approved?: boolean;
};

export type RoundTask = { do: 'round'; cue: Cue; role: string; reply: string; number: number; once: string[] };

/** One step of a turn, as data, so that a cut turn can be resumed from the store. */
export type Task =
  | { do: 'greet'; player?: Member }
  | { do: 'seat'; player: Member; alias?: string }
  | { do: 'unseat'; player: string }
  | { do: 'hear'; input: string; cue: Cue & { message: string } }
  | { do: 'listen'; event: string; cue: Cue; index: number; arguments?: Record<string, Json> }
  | { do: 'events'; point: Point; cue: Cue }
  | { do: 'actions'; point: Point; cue: Cue; decided: string[]; answers: Answer[] }
  | FireTask
  | { do: 'answer'; cue: Cue }
  | { do: 'reply'; cue: Cue }
  | RoundTask
  | ({ do: 'story'; prompt: string; cue: Cue } & StoryOptions)
  | { do: 'post'; entry: EntryDraft }
  | ({ do: 'adjust' } & Adjustment)
  | { do: 'summary'; view: string; text: string };

export type TaskOf<Name extends Task['do']> = Extract<Task, { do: Name }>;

/** The agenda without the pending or running reply. A call whose code has started stays, so that it is recorded. */
export function withoutReply(agenda: readonly Task[]): Task[] {
  return agenda.filter((task) => {
    if (task.do === 'fire') return task.source !== 'reply' || task.reached === 'code';
    if (task.do === 'listen') return task.event !== 'generating';
    if (task.do === 'events' || task.do === 'actions') return task.point !== 'beforeCharacter';
    return task.do !== 'reply' && task.do !== 'round';
  });
}
