import {
  type APIMessage,
  RESTJSONErrorCodes as Codes,
  makeURLSearchParams,
  type PermissionsBitField,
  Routes,
  type SendableChannels,
} from 'discord.js';
import type { Bot } from './bot.ts';
import { FORBIDDEN, ignoring, isRefusal } from './errors.ts';
import { explainLack, type Permission } from './permissions.ts';
import { withRetries } from './requests.ts';

/** Discord bans an address that is refused too often, so a refusal is believed for this long. */
const REFUSAL_MS = 60_000;

export const PAGE_LENGTH = 100;

/** A channel, thread or DM, and what the bot may do in it. */
export class Place {
  readonly id: string;
  /** Missing until `find`, and if it is deleted or hidden from the bot. */
  channel: SendableChannels | undefined;
  readonly #bot: Bot;
  readonly #refusedUntil = new Map<Permission, number>();
  readonly #reported = new Set<Permission>();

  constructor(bot: Bot, id: string) {
    this.#bot = bot;
    this.id = id;
  }

  async find(): Promise<void> {
    await this.#bot.online;
    if (this.channel) return;
    const { channels } = this.#bot.client;
    // With partial channels, a message in a thread that is not cached leaves one in the cache that has no parent.
    const cached = channels.cache.get(this.id);
    const force = Boolean(cached?.isThread() && !cached.parentId);
    const fetching = withRetries(this.#bot, () => channels.fetch(this.id, { force }));
    const channel = await fetching.catch(ignoring(Codes.UnknownChannel, ...FORBIDDEN));
    if (channel?.isSendable()) this.channel = channel;
  }

  /** A thread's channel, whose webhooks it uses. */
  get parentId(): string | undefined {
    return (this.channel?.isThread() && this.channel.parentId) || undefined;
  }

  get sending(): Permission {
    return this.parentId ? 'SendMessagesInThreads' : 'SendMessages';
  }

  /** As far as the cache knows. If the host's sweeper has taken the bot's member, a partial one has no roles. */
  get permissions(): Readonly<PermissionsBitField> | undefined {
    const { channel } = this;
    if (!channel || channel.isDMBased()) return undefined;
    const { me } = channel.guild.members;
    return (me && !me.partial && channel.permissionsFor(me)) || undefined;
  }

  /** Whether the bot seems to have the permission. A lack is logged once. */
  may(permission: Permission): boolean {
    const { channel } = this;
    if (!channel || (this.#refusedUntil.get(permission) ?? 0) > Date.now()) return false;
    if (channel.isDMBased()) return permission !== 'ManageWebhooks';
    return this.permissions?.has(permission) !== false || this.#lack(permission);
  }

  /** Makes a request that needs a permission. Gives `undefined` if the bot lacks it, whatever the cache says. */
  async ifPermitted<Value>(permission: Permission, request: () => Promise<Value>): Promise<Value | undefined> {
    if (!this.may(permission)) return undefined;
    try {
      return await request();
    } catch (error) {
      if (isRefusal(error, Codes.UnknownChannel)) this.channel = undefined;
      else if (isRefusal(error, ...FORBIDDEN)) this.#refused(permission);
      else throw error;
      return undefined;
    }
  }

  #refused(permission: Permission): void {
    this.#refusedUntil.set(permission, Date.now() + REFUSAL_MS);
    this.#lack(permission);
  }

  /** A page of the newest messages, or of those next to the given one. Oldest first. */
  async history(from: { before?: string; after?: string } = {}): Promise<APIMessage[]> {
    const query = makeURLSearchParams({ ...from, limit: PAGE_LENGTH });
    const read = (): Promise<unknown> => this.#bot.client.rest.get(Routes.channelMessages(this.id), { query });
    const page = await this.ifPermitted('ReadMessageHistory', () => withRetries(this.#bot, read));
    return ((page ?? []) as APIMessage[]).reverse();
  }

  #lack(permission: Permission): false {
    if (!this.#reported.has(permission)) this.#bot.engine.logger.warn({ chat: this.id }, explainLack(permission));
    this.#reported.add(permission);
    return false;
  }
}
