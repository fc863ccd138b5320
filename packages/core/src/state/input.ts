import type { Json } from '../rules/json.ts';
import type { Approver } from '../scenario/definition.ts';
import type { Call } from './entry.ts';

/** A person, as the host knows them. The host decides who is a game master. */
export type Member = { id: string; name: string; gameMaster?: boolean };

/** A player's name and look in one chat, in place of their own. */
export type Persona = { name: string; description?: string };

/** A call that waits for Allow or Deny. Its `player` may answer unless it needs a game master. */
export type Approval = Call & {
  id: string;
  approver: Approver;
  /** Set once it is settled. `by` is missing if time ran out, or the bot restarted. */
  answer?: { allowed: boolean; by?: Member };
};

/** A game master's change to flags and variables. Per-player names are those of `player`. */
export type Adjustment = { flags?: string | readonly string[]; variables?: Record<string, Json>; player?: string };

/** A part fired by hand. `verdict` is set when it returns from waiting for approval. */
export type Request = {
  kind: 'fire';
  source: 'command' | 'button' | 'trigger';
  name: string;
  arguments: unknown;
  player?: Member;
  reply?: boolean;
  verdict?: 'allowed' | 'denied';
};

export type Message = {
  kind: 'message';
  messageId?: string;
  player: Member;
  text: string;
  replyTo?: string;
  reply: boolean;
  alias?: string;
  late?: boolean;
};

export type InputBody =
  | Message
  | Request
  | { kind: 'join' | 'leave'; player: Member }
  | { kind: 'app'; name: string; arguments: Record<string, Json>; player?: Member };

/** What waits in a chat's stored inbox. Each one starts a turn, though messages may share theirs. */
export type Input = InputBody & { id: string };
