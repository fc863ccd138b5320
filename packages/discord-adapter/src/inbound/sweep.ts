import {
  type APITextChannel,
  RESTJSONErrorCodes as Codes,
  type GatewayReadyDispatchData,
  type Guild,
  Routes,
} from 'discord.js';
import { type Bot, isNewer } from '../bot.ts';
import type { Memo } from '../memo.ts';
import { isRefusal, pause, persist, unless } from '../persist.ts';
import type { Tables } from '../tables.ts';
import { dropChat, dropServer } from './departures.ts';

/** The pause after each chat that needs Discord, so that a restart leaves most requests for live play. */
const PACE_MS = 100;

/** Looks every scene over when a gateway session begins. An untouched chat costs two reads, and is not loaded. */
export class Sweeper {
  readonly #bot: Bot;
  readonly #tables: Tables;
  /** The servers that each shard's session began with. discord.js keeps those of earlier sessions too. */
  readonly #listed = new Map<number, Set<string>>();

  constructor(bot: Bot, tables: Tables) {
    this.#bot = bot;
    this.#tables = tables;
  }

  readonly newSession = ({ guilds }: GatewayReadyDispatchData, shardId: number): void => {
    this.#listed.set(shardId, new Set(guilds.map(({ id }) => id)));
    if (this.#bot.client.isReady()) this.#tables.checked = new Set();
  };

  /** It takes over from any sweep that is still running. */
  sweep(): void {
    const { client, engine, work, closing, options } = this.#bot;
    if (!client.isReady()) return;
    const checked = new Set(this.#tables.checked);
    this.#tables.checked = checked;
    const isOver = (): boolean => closing.aborted || this.#tables.checked !== checked;
    const lookOver = async (guild?: Guild): Promise<void> => {
      for (const id of await persist(this.#bot, () => engine.chats(guild?.id))) {
        if (isOver()) return;
        if (!checked.has(id)) await work.run('look a scene over', () => this.#check(id, guild, checked), id);
      }
    };
    work.run('look the scenes over', async () => {
      for (const guild of client.guilds.cache.values()) if (guild.available && !isOver()) await lookOver(guild);
      if (options.directMessages && client.ws.shards.has(0)) await lookOver();
      for (const id of await persist(this.#bot, () => engine.servers())) if (!isOver()) await this.#checkServer(id);
      if (!isOver()) this.#tables.checked = undefined;
    });
  }

  async #check(id: string, guild: Guild | undefined, checked: Set<string>): Promise<void> {
    const bot = this.#bot;
    const [memo, glance] = await persist(bot, () =>
      Promise.all([bot.engine.memos.read<Memo>(id), bot.engine.glance(id)]),
    );
    const cached = guild?.channels.cache.get(id);
    if (!glance || (!cached && memo?.bot !== bot.client.user?.id)) return;
    const newest = cached ? cached.isTextBased() && cached.lastMessageId : await this.#askAfter(id);
    const hasNews = glance.status === 'playing' && newest && memo?.heard && isNewer(newest, memo.heard);
    if (newest !== undefined && (hasNews || glance.unfinished || glance.seq !== (memo?.shown ?? 0))) {
      if (!bot.closing.aborted) this.#tables.get(id);
      await pause(bot, PACE_MS);
    }
    checked.add(id);
  }

  /** The newest message of an archived thread or a DM. Gives `undefined` for a channel that is gone or hidden. */
  async #askAfter(id: string): Promise<string | null | undefined> {
    const bot = this.#bot;
    try {
      const channel = (await persist(bot, () => bot.client.rest.get(Routes.channel(id)))) as APITextChannel;
      return channel.last_message_id ?? null;
    } catch (error) {
      if (isRefusal(error, Codes.UnknownChannel)) await dropChat(bot, this.#tables, id);
      return unless()(error);
    } finally {
      await pause(bot, PACE_MS);
    }
  }

  /** A server in an outage is still listed. For one that is not, Discord is asked before anything is deleted. */
  async #checkServer(id: string): Promise<void> {
    const bot = this.#bot;
    const guild = bot.client.guilds.cache.get(id);
    if (guild && this.#listed.get(guild.shardId)?.has(id) !== false) return;
    if (!/^\d{17,20}$/.test(id) || (await bot.engine.chats(id)).length === 0) return;
    await persist(bot, () => bot.client.rest.get(Routes.guild(id))).catch((error) =>
      isRefusal(error, Codes.UnknownGuild) ? dropServer(bot, this.#tables, id) : unless()(error),
    );
    await pause(bot, PACE_MS);
  }
}
