import type { Limits } from '../limits.ts';
import type { Logger } from '../logger.ts';
import type { Style } from '../scenario/definition.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { Listener, Origin, ScriptChat } from '../scenario/script.ts';
import type { State } from '../state/state.ts';
import type { Cue } from '../state/task.ts';

/** A scenario set up for one chat: all that rules need, and that does not change as the chat is played. */
export type Table = {
  id: string;
  scenario: Scenario;
  style: Style;
  origin: Origin;
  host: unknown;
  limits: Limits;
  logger: Logger;
  /** The state as it is stored, for code that runs outside any firing. */
  stored(): State;
  chat: ScriptChat;
  /** True while the script's top level runs. */
  loading: boolean;
  /** In the order registered. */
  listeners: { event: string; listener: Listener }[];
  derivedSets: Map<string, () => unknown>;
  /** What conditions, templates and derived sets have thrown since the last turn ended, by part or key. */
  faults: Map<string, string>;
};

export type Message = { speaker: string; text: string; replyTo?: string };

/** A moment to judge conditions and fill templates in. */
export type View = {
  table: Table;
  state: State;
  cue: Cue;
  message?: Message;
  /** A firing's validated arguments, with players by id. */
  arguments?: { values: Record<string, unknown>; players: string[] };
  /** It stands for every player at once, so nothing per-player is known. Reading any of it sets `asked`. */
  everyone?: { asked: boolean };
};
