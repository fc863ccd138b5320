import type { Usage } from '../model/model.ts';
import type { Flags, Moment } from '../rules/flags.ts';
import type { Json } from '../rules/json.ts';
import type { Style } from '../scenario/definition.ts';
import type { Offer } from '../scenario/offer.ts';
import type { Part } from '../scenario/part.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { Origin } from '../scenario/script.ts';
import type { Entry } from '../state/entry.ts';
import type { Button, ChatEvent } from '../state/events.ts';
import type { ChatStatus } from '../state/head.ts';
import type { Adjustment, Approval, Member, Persona } from '../state/input.ts';
import type { Outcome } from '../state/outcome.ts';
import type { TraceStep } from '../state/trace.ts';
import type { Spending } from '../store/ledger.ts';

export type Holdings = {
  /** Sorted, without the hidden ones. */
  flags: string[];
  /** All that are set, with when they were set and when they expire. */
  flagDetails: Flags;
  variables: Record<string, unknown>;
};

/** A chat as it is stored now. */
export type Snapshot = Holdings & {
  status: ChatStatus;
  style: Style;
  time: Moment;
  players: (Holdings & { id: string; name: string; present: boolean; persona?: Persona })[];
  onStage: string[];
  buttons: Button[];
  approvals: Approval[];
  /** The newest turn did not finish, and `retry` would resume it. */
  cut: boolean;
  /** Stored values that the scenario's schemas no longer accept. Their defaults are in use. */
  setAside: { variable: string; player?: string; value: unknown }[];
};

/** A part as it stands for one person. `usable` says whether they may fire it by hand, when it is offered. */
export type PartStatus = { part: Part; description: string; offer: Offer; usable: boolean };

/** What is remembered of old messages. With no `role` it is the narrator's; a `secret` one only that role reads. */
export type Summary = { role?: string; secret: boolean; text: string };

export type SendOptions = {
  player: Member;
  text: string;
  /** The host's own id for the message. One that was seen before is dropped, and `edit` and `erase` find it by this. */
  id?: string;
  /** The role whose message this answers. */
  replyTo?: string;
  /** With false, the characters hear it and its rules run, but it asks for no reply. */
  reply?: boolean;
  /** The name to speak under this once, in place of the player's own or their persona's. */
  alias?: string;
  /** It was sent while the bot was away, so it does not count against the player's inputs a minute. */
  late?: boolean;
};

export type FireOptions = {
  name: string;
  /** Text is accepted for any type, and a player by id or name. */
  arguments?: Record<string, unknown>;
  player: Member;
  /** The host's own id for the command or press. Whispers that it causes carry it as `input`. */
  id?: string;
  /** Whether a character replies to a tool's result, in place of the tool's own setting. */
  reply?: boolean;
};

/**
 * One channel's play of one scenario. The handle stays good while the chat comes and goes from memory.
 * The engine checks `usableBy` and approvals; who may undo, pause or inspect is for the host to decide.
 */
export interface Chat {
  readonly id: string;
  readonly scenario: Scenario;
  readonly origin: Origin;
  /** Hears everything that happens from now on. Returns the way to stop. */
  subscribe(listener: (event: ChatEvent) => void): () => void;

  /** A player's message. Resolves when its turn is over. */
  send(message: SendOptions): Promise<Outcome>;
  /** Presses a part's button. */
  press(press: FireOptions): Promise<Outcome>;
  /** Fires a part as a slash command does. */
  use(command: FireOptions): Promise<Outcome>;
  /** Fires any part that is offered. Without a `player`, it acts for the host, whatever `usableBy` says. */
  trigger(trigger: Omit<FireOptions, 'player'> & { player?: Member }): Promise<Outcome>;
  /** Runs the script's `app:<name>` listeners. */
  dispatch(name: string, args?: Record<string, Json>, player?: Member): Promise<Outcome>;
  /** Allows or denies a waiting call. Resolves at once, without waiting for what follows. */
  answer(answer: { approval: string; player: Member; allow: boolean }): Promise<Outcome>;
  /** Adds a player to the scene. Their first input does so too. */
  join(player: Member): Promise<Outcome>;
  /** Takes a player out of the scene. What they hold is kept for their return. */
  leave(player: Member): Promise<Outcome>;
  /** Gives a player a name and a look in this chat, or with `undefined` takes them away. Undo leaves it alone. */
  setPersona(player: Member, persona: Persona | undefined): Promise<Outcome>;

  /** Sets flags and variables, as a turn that can be undone. */
  adjust(adjustment: Adjustment): Promise<Outcome>;
  /** Takes back the last turn: its messages, and all that it changed. */
  undo(): Promise<Outcome>;
  /** Resumes a cut turn, or else writes the newest reply again with the same dice. `cutOnly` does just the first. */
  retry(options?: { cutOnly?: boolean }): Promise<Outcome>;
  /** Stops the reply that is running, chat time and all inputs, until `resume`. */
  pause(): Promise<Outcome>;
  /** Goes on after `pause` or `end`. */
  resume(): Promise<Outcome>;
  /** Stops the chat. It can still be read, and `engine.start` may replace it. */
  end(): Promise<Outcome>;

  /** Changes a message, found by the host's id or its entry's. A proxy's repost gives it a new `id` and `speaker`. */
  edit(id: string, change: { text?: string; speaker?: string; id?: string }): Promise<Outcome>;
  /** Removes messages from every record and summary, for good. They are found by the host's ids or their entries'. */
  erase(...ids: string[]): Promise<Outcome>;
  /** Erases all that a player said and holds in this chat. */
  forget(playerId: string): Promise<Outcome>;

  snapshot(): Promise<Snapshot>;
  /** The whole record, secrets included. With `after`, only the entries with a higher `seq`. */
  transcript(options?: { after?: number }): Promise<Entry[]>;
  entry(id: string): Promise<Entry | undefined>;
  /** Every part, run-time ones too, and whether it is offered now, `match` aside. */
  parts(player?: Member): Promise<PartStatus[]>;
  /** What happened in the newest turn. */
  inspect(): Promise<{ turn: number; steps: TraceStep[]; entries: Entry[] }>;
  summaries(): Promise<Summary[]>;
  /** Replaces a summary, as a turn that can be undone. With no `role`, the narrator's and all that read the same. */
  setSummary(summary: { text: string; role?: string; secret?: boolean }): Promise<Outcome>;
  /** What this chat has used since it started, and today's spending. */
  usage(): Promise<Usage & { requests: number; today: Spending }>;
  /** Resolves when nothing is running or waiting to run, summaries included. */
  settled(): Promise<void>;
}
