import type { Chat, Json, Limits, Logger, Outcome, StartOptions, Vocabulary } from '#core';
import type { SceneCall, ScenePrompt } from './notes.ts';
import type { Lines } from './scripted-model.ts';

type Arguments = Record<string, unknown>;

export type RehearseOptions<V extends Vocabulary = Vocabulary> = Pick<StartOptions, 'style' | 'origin' | 'rolls'> & {
  /** Fixes the dice. Default 1. */
  seed?: string | number;
  /** Who joins before the first turn. Anyone else joins with their first input. A player's id is their name. */
  players?: readonly string[];
  /** Who may use game masters' tools, and answer any approval. */
  gameMasters?: readonly string[];
  /** Set at the start. Per-player ones are set for every player. */
  flags?: readonly (V['flag'] | `!${V['flagOrGroup']}`)[];
  /** In place of the defaults. Per-player ones hold for every player. */
  variables?: Partial<V['variables']>;
  /** What scripts reach as `chat.host`. */
  host?: V['host'];
  limits?: Partial<Limits>;
  /** Default: errors in your code are printed. They are in `scene.problems` too. */
  logger?: Logger;
};

export interface ScenePlayer<V extends Vocabulary = Vocabulary> {
  /** Sorted, without the hidden ones. */
  readonly flags: string[];
  readonly variables: V['playerVariables'];
  /** What everyone can see, and this player's whispers. */
  readonly shown: string[];
}

/**
 * A chat under test. Each step resolves when its turn is over, or when a call waits for approval, and gives the
 * outcome: a refusal is a value. An unknown part throws, until `setActions` has made any. The optional last argument
 * scripts the model for that step.
 */
export interface Scene<V extends Vocabulary = Vocabulary> {
  /** The chat's flags: sorted, without the hidden ones. */
  readonly flags: string[];
  /** The chat's variables. Per-player ones are under `player(name)`. */
  readonly variables: Omit<
    V['variables'],
    string extends keyof V['playerVariables'] ? never : keyof V['playerVariables']
  >;
  /** The parts that fired in the last turn, in order. */
  readonly fired: string[];
  /** The last turn's tool calls. */
  readonly calls: SceneCall[];
  /** The last turn's model requests. */
  readonly prompts: ScenePrompt[];
  /** What went wrong in the last turn: code that threw, refused triggers, bad picks, limits reached. */
  readonly problems: string[];
  /** All the text so far that every player can see. A tool's card reads `name: result`. */
  readonly shown: string[];
  /** The roles on stage. */
  readonly onStage: V['role'][];
  /** Whether the game is over. */
  readonly ended: boolean;
  /** The buttons as they are drawn for everyone. */
  readonly buttons: { name: string; label: string; enabled: boolean }[];
  /** The chat itself, for whatever the scene has no word for. Call `settle` after you change it. */
  readonly chat: Chat;
  /** What one player holds and sees. */
  player(name: string): ScenePlayer<V>;
  /** The parts whose conditions hold now, `match` aside, for this player or else the last to act. */
  offered(player?: string): string[];
  /** The reason that a part is not offered, or `undefined` if it is. */
  why(part: string, player?: string): string | undefined;

  /** A player's message. `replyTo` is the role that it answers. */
  say(player: string, text: string, lines?: Lines & { replyTo?: V['role'] }): Promise<Outcome>;
  /** Presses a part's button. */
  press(player: string, button: string, args?: Arguments, lines?: Lines): Promise<Outcome>;
  /** Uses a tool as its slash command does. */
  use(player: string, tool: string, args?: Arguments, lines?: Lines): Promise<Outcome>;
  /** Fires any part that is offered, with no acting player unless `player` names one. */
  trigger(part: string, args?: Arguments, lines?: Lines & { player?: string }): Promise<Outcome>;
  /** Runs the script's `app:<name>` listeners, as the host would. */
  dispatch(name: string, args?: Record<string, Json>, lines?: Lines & { player?: string }): Promise<Outcome>;
  /** Takes a player out of the scene, until their next input. */
  leave(player: string): Promise<Outcome>;
  /** Allows the oldest waiting call that this player may answer. */
  allow(player: string, lines?: Lines): Promise<Outcome>;
  /** Denies the oldest waiting call that this player may answer. */
  deny(player: string, lines?: Lines): Promise<Outcome>;
  /** Sets flags and variables as a game master does. Per-player names are those of `player`. */
  adjust(change: {
    flags?: string | readonly string[];
    variables?: Partial<V['variables']>;
    player?: string;
  }): Promise<Outcome>;
  /** Lets time pass. Flags expire, timers fire and approvals run out. */
  advance(time: { seconds: number }, lines?: Lines): Promise<void>;
  /** Takes back the last turn. */
  undo(): Promise<Outcome>;
  /** Writes the newest reply again, with the same dice. */
  retry(lines?: Lines): Promise<Outcome>;
  /** Stops the engine, and starts a new one on the same store. */
  restart(): Promise<void>;
  /** Waits for the chat, and brings the scene up to date with it. */
  settle(): Promise<void>;
}
