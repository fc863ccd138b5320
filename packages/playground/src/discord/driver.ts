import type {
  APIApplicationCommandOptionChoice,
  APIMessage,
  APIModalInteractionResponseCallbackData,
  APIWebhook,
  PermissionsString,
} from 'discord.js';

/** Anything with an id, or the id itself. */
export type Ref = string | { readonly id: string };

/** A message as Discord sends it, plus what only Discord knows. A snapshot: read it again to see an edit. */
export interface Message extends APIMessage {
  guild_id?: string;
  /** Set on an ephemeral message: the one user who sees it. */
  visibleTo?: string;
  /** Whom its creation and its edits notified, in order: user ids, role ids and `'everyone'`. */
  pings: string[];
}

export interface Guild {
  readonly id: string;
  readonly name: string;
  addChannel(name: string, options?: { forum?: boolean }): Channel;
  /** A name makes a new user. `permissions: ['ManageChannels']` makes a game master. */
  addMember(who: string | Person, options?: MemberOptions): Person;
  addRole(name: string, permissions?: PermissionsString[]): { id: string; name: string };
  giveRole(member: Ref, role: Ref): void;
  takeRole(member: Ref, role: Ref): void;
  /** Starts or ends an outage. During one, a bot that logs in is told only that the guild exists. */
  setAvailable(available: boolean): void;
  /** Kicks the bot. */
  removeBot(): void;
}

export interface MemberOptions {
  /** The display name in this guild. */
  nick?: string;
  roles?: Ref[];
  /** Granted on top of what everyone may do. */
  permissions?: PermissionsString[];
  /** Another application's bot. */
  bot?: boolean;
}

/** A text channel, forum, thread, forum post or DM. */
export interface Channel {
  readonly id: string;
  readonly name: string;
  readonly guildId: string | undefined;
  /** Oldest first. Without a viewer, the public ones; with one, that user's ephemeral messages too. */
  messages(viewer?: Ref): Message[];
  /** Whether the bot shows as typing. */
  isTyping(): boolean;
  webhooks(): APIWebhook[];
  /** A thread, or in a forum a post. As on Discord, a bot that logs in is not told of archived ones. */
  addThread(name: string, options?: { archived?: boolean }): Channel;
  setArchived(archived: boolean): void;
  /**
   * Replaces what the bot is denied here and in this channel's threads; `[]` gives everything back.
   * With `silently` no event is sent, so the bot's cache is stale and only a 403 tells it.
   */
  denyBot(permissions: PermissionsString[], options?: { silently?: boolean }): void;
  /** Posts through another application's webhook, as PluralKit and Tupperbox do. With `null`, one that a user made. */
  sayAsWebhook(username: string, content: string, options?: { applicationId?: string | null }): Message;
  /** As a moderator would. Several ids make one bulk event. */
  deleteMessages(...messages: Ref[]): void;
  deleteWebhook(webhook: Ref): void;
  delete(): void;
}

export interface SayOptions {
  replyTo?: Ref;
  /** Whether the reply pings its target's author. Default true, as in Discord's client. */
  pingReply?: boolean;
  files?: { name: string; data: Uint8Array | string; contentType?: string }[];
}

/** Option values by name. A user, role or channel option takes a handle or an id. */
export type CommandOptions = Record<string, string | number | boolean | { readonly id: string }>;

/** Does what Discord's client would not: skips the checks on permissions, options and components. */
export interface Forced {
  force?: boolean;
}

/**
 * A user at Discord's client. Each method acts at once, whether or not the bot is online, and throws a
 * `StageflagError` with the code `not_possible` for what the client would not let them do.
 */
export interface Person {
  readonly id: string;
  readonly name: string;
  /** This user's DM with the bot. */
  dm(): Channel;
  /** Mentions are read from the text: `<@id>`, `<@&id>`, `@here`, `@everyone`. */
  say(channel: Ref, content: string, options?: SayOptions): Message;
  edit(message: Ref, content: string): Message;
  delete(message: Ref): void;
  /** `command(channel, 'scene start', { scenario: 'tavern' })`. Text is converted to the option's type. */
  command(channel: Ref, name: string, options?: CommandOptions, how?: Forced): Interaction;
  /** Types into the option `focused`, whose text so far is in `options`. */
  autocomplete(channel: Ref, name: string, focused: string, options?: CommandOptions, how?: Forced): Interaction;
  /** Presses the button with this custom id or label. `force` sends any custom id, for a forged or stale press. */
  press(message: Ref, button: string, how?: Forced): Interaction;
  select(message: Ref, customId: string, values: string[], how?: Forced): Interaction;
  /** Submits the modal that `opener` was answered with. Values go by custom id or label; `customId` forges the modal's. */
  submit(opener: Ref, values: Record<string, string | string[]>, how?: Forced & { customId?: string }): Interaction;
}

export type Acknowledgement = 'reply' | 'defer' | 'deferUpdate' | 'update' | 'autocomplete' | 'modal';

/** One command, press or submit, and what the bot has made of it so far. */
export interface Interaction {
  readonly id: string;
  readonly acknowledgement: Acknowledgement | undefined;
  readonly choices: APIApplicationCommandOptionChoice[] | undefined;
  readonly modal: APIModalInteractionResponseCallbackData | undefined;
  /** The response and follow-ups that still exist, oldest first. A deferred one has the Loading flag. */
  messages(): Message[];
  /** Rejects, with the code `not_acknowledged`, if the bot misses the deadline. */
  acknowledged(): Promise<Acknowledgement>;
  /** Waits for the first response or follow-up that is not a "thinking" placeholder. */
  answer(): Promise<Message>;
  /** Ends the token's life now. */
  expire(): void;
}
