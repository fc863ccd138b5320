import type { Button } from './outbound/buttons.ts';
import type { Sent } from './outbound/poster.ts';

export const LISTENS = ['all', 'addressed'] as const;
export type Listen = (typeof LISTENS)[number];

/** A message of ours, or with `reaction` our reaction to anyone's. */
export type Post = Sent & {
  /** The id of the entry that it shows. Keys of other posts start with `~`. */
  key: string;
  /** No higher than that entry's `seq`. */
  seq?: number;
  /** Its own buttons, such as pills, or Allow and Deny. */
  buttons?: Button[];
  /** A hash of the scene's buttons, if they are under it. */
  controls?: string;
  reaction?: string;
};

/** What the plugin stores about a channel, so that a restart shows and hears everything once. It holds no text. */
export type Memo = {
  /** The bot's id. Another bot that is run on the same store must not take the chat for abandoned. */
  bot?: string;
  /** A thread's channel. Discord deletes threads with their channel, and does not report them. */
  parent?: string;
  listen: Listen;
  /** Every entry up to this `seq` has been dealt with, as have those in `early`. */
  shown: number;
  early: number[];
  /** The entry after `shown`, if the bot was not allowed to post it. Later ones wait behind it. */
  heldBack?: string;
  /** The newest message that has been dealt with. */
  heard?: string;
  /** The players' newest messages in the chat. */
  said?: string[];
  /** For each of those that was edited, the time of the last edit that the chat has stored. */
  edits?: Record<string, number>;
  /** That of the scenario which the buttons were drawn from. */
  edition?: string;
  /** Oldest first. */
  posts: Post[];
};

export function blankMemo(): Memo {
  return { listen: 'all', shown: 0, early: [], posts: [] };
}
