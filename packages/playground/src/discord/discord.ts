import type { APIApplicationCommand, APIUser, PermissionsString } from 'discord.js';
import type { Guild, Message, Person, Ref } from './driver.ts';

export interface DiscordOptions {
  botName?: string;
  /** Whether the Message Content intent is switched on in the developer portal. Default true. */
  messageContent?: boolean;
  /** The shard count that `/gateway/bot` recommends. Default 1. */
  shards?: number;
  /** `false` turns them off. */
  rateLimits?: false | Partial<RateLimits>;
  /** Time to acknowledge an interaction. Default 3,000. */
  acknowledgeMs?: number;
  /** Life of an interaction's token. Default 15 minutes. */
  tokenMs?: number;
  /** How many requests and refusals are remembered; older ones are dropped. Default: all. */
  logSize?: number;
  /** Sees each request first. Returning a text refuses it as an invalid form body. */
  inspect?: (request: RestRequest) => string | undefined;
}

export interface Bucket {
  limit: number;
  windowMs: number;
}

/** Discord does not publish its route buckets; these defaults are the commonly observed ones. */
export interface RateLimits {
  /** All requests with the bot's token. Default 50 a second. */
  global: Bucket;
  /** Creating, editing and deleting messages, each per channel. Default 5 in 5 s. */
  messages: Bucket;
  /** Everything done with one webhook's token. Default 5 in 2 s. */
  webhooks: Bucket;
  /** Per channel. Default 1 in 250 ms. */
  reactions: Bucket;
  /** Any other route, per channel or guild. Default 50 a second. */
  other: Bucket;
}

export interface RestRequest {
  method: string;
  /** Decoded, without `/api/v10`: `/channels/123/messages`. */
  path: string;
  /**
   * The pattern that matched: `/channels/:channel/messages/:message`, `/webhooks/:webhook/:token`.
   * Follow-ups and originals are told apart as `/webhooks/:application/:token…`.
   */
  route: string;
  query: Record<string, string>;
  /** The JSON body, or a multipart body's `payload_json`. */
  body: unknown;
  /** `Date.now()` on arrival. */
  at: number;
}

export interface LoggedRequest extends RestRequest {
  status: number;
  /** Discord's error code and text, if it failed. */
  code?: number;
  error?: string;
  /** Whether an injected fault caused the failure. */
  injected?: boolean;
}

export interface Fault {
  /** Tested against `"POST /channels/123/messages"`, or a predicate. */
  match: RegExp | ((request: RestRequest) => boolean);
  /** How many matching requests it hits. Default 1; `Infinity` for all. */
  times?: number;
  /** Holds the request this long, or until the promise settles, before handling it. */
  delay?: number | Promise<unknown>;
  /** Answers with this status. Leave it out for a delay alone. */
  status?: number;
  code?: number;
  /** For a 429. Default 50. */
  retryAfterMs?: number;
  /** Carries the request out first, so that the failure is a lie. */
  afterStoring?: boolean;
}

export type Change =
  | { type: 'message'; action: 'create' | 'edit' | 'react' | 'delete'; channelId: string; message: Message }
  | { type: 'typing'; channelId: string }
  | { type: 'interaction'; id: string }
  | { type: 'request'; request: LoggedRequest }
  | { type: 'commands' | 'world' | 'gateway' };

/** A local Discord. Its state outlives any bot client, and bots in other processes can connect. */
export interface Discord {
  /** For `new Client({ rest: { api } })`. */
  readonly api: string;
  /** For `client.login(token)`. Worthless anywhere else. */
  readonly token: string;
  /** The bot's user. Its id is also the application's. */
  readonly bot: APIUser;
  /** The application's owner, who is in no guild until added. */
  readonly owner: Person;
  /** A guild with the bot in it. By default the bot has all that stageflag's invite link asks for. */
  addGuild(name: string, options?: { botPermissions?: PermissionsString[] }): Guild;
  /** A user who is in no guild yet. */
  addUser(name: string): Person;
  /** The message as it is now; `undefined` once deleted. */
  message(message: Ref): Message | undefined;
  /** Sends a message's MESSAGE_CREATE again. */
  redeliver(message: Ref): void;
  /** The global commands, and a guild's own if one is given. */
  commands(guild?: Ref): APIApplicationCommand[];
  /** The bytes behind an attachment's `url`, or behind an author's `avatar` hash. */
  file(urlOrHash: string): { data: Uint8Array; contentType: string } | undefined;
  /** The `avatar_url` that a webhook message was sent with, by its author's `avatar` hash. It is never fetched. */
  avatarUrl(hash: string): string | undefined;
  /** Every answered request, oldest first. */
  readonly requests: readonly LoggedRequest[];
  /** The requests that Discord's own rules refused, 429s included and injected faults left out. */
  readonly refusals: readonly LoggedRequest[];
  /** How many gateway connections are identified now. */
  connections(): number;
  /** Returns a function that withdraws the fault. */
  fail(fault: Fault): () => void;
  /** Closes every gateway socket. Resumable (the default), the bot gets what it missed; otherwise it identifies anew. */
  dropGateway(options?: { resumable?: boolean }): void;
  /** Returns a function that unsubscribes. */
  onChange(listener: (change: Change) => void): () => void;
  /** Resolves with the first truthy result. Rejects after `timeoutMs` (default 15 s), naming the latest refusals. */
  until<T>(condition: () => T, timeoutMs?: number): Promise<Exclude<NonNullable<T>, false | 0 | ''>>;
  close(): Promise<void>;
}
