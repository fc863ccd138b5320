import {
  type APITextChannel,
  RESTJSONErrorCodes as Codes,
  type GatewayReadyDispatchData,
  type Guild,
  Routes,
} from 'discord.js';
import type { Bot } from '../bot.ts';
import { ignoring, isRefusal } from '../errors.ts';
import { blankMemo, type Memo } from '../memo.ts';
import { wait, withRetries } from '../requests.ts';
import type { Scenes } from '../scenes.ts';
import { isNewer, isSnowflake } from '../snowflake.ts';
import { createLane, type Lane } from '../work.ts';
import { isBehind } from './catch-up.ts';
import { dropChat, dropServerIfLeft } from './departures.ts';

/** The pause after each chat that needs Discord, so that a restart leaves most requests for live play. */
const PACE_MS = 100;

/**
 * Wakes the scenes that have something to do after a gap in the gateway's events, one at a time. An untouched chat
 * costs two reads, and is not loaded.
 */
export class Sweeper {
  readonly #bot: Bot;
  readonly #scenes: Scenes;
  readonly #lane: Lane;

  constructor(bot: Bot, scenes: Scenes) {
    this.#bot = bot;
    this.#scenes = scenes;
    this.#lane = createLane(bot.work);
  }

  /** At login. */
  sweepAll(): void {
    const { client } = this.#bot;
    for (const id of client.guilds.cache.keys()) this.#sweep(id);
    if (client.ws.shards.has(0)) this.#sweep(undefined);
    this.#findDepartures((id) => !client.guilds.cache.has(id));
  }

  /** Discord sends each server anew in a new session, and after its outage. Other shards' servers missed nothing. */
  hearServer(id: string | undefined): void {
    if (!this.#bot.client.isReady()) return;
    this.#scenes.lostTouch(id);
    this.#sweep(id);
  }

  /** discord.js keeps the servers of earlier sessions in its cache, also those that the bot has left meanwhile. */
  hearSession({ guilds }: GatewayReadyDispatchData, shardId: number): void {
    const { client } = this.#bot;
    if (!client.isReady()) return;
    if (shardId === 0) this.hearServer(undefined);
    const listed = new Set(guilds.map(({ id }) => id));
    this.#findDepartures((id) => client.guilds.cache.get(id)?.shardId === shardId && !listed.has(id));
  }

  #sweep(serverId: string | undefined): void {
    const { client, engine, work, closing, options } = this.#bot;
    this.#lane('look the scenes over', async () => {
      const guild = client.guilds.cache.get(serverId ?? '');
      if (closing.aborted || !(serverId ? guild?.available : options.directMessages)) return;
      for (const id of await withRetries(this.#bot, () => engine.chats(serverId))) {
        if (closing.aborted || this.#scenes.isInStep(id, serverId)) continue;
        await work.run('look a scene over', () => this.#check(id, guild), id);
      }
    });
  }

  #findDepartures(isUnlisted: (serverId: string) => boolean): void {
    const { engine, closing } = this.#bot;
    this.#lane('look the servers over', async () => {
      const servers = closing.aborted ? [] : await withRetries(this.#bot, () => engine.servers());
      for (const id of servers.filter(isSnowflake).filter(isUnlisted)) {
        if (closing.aborted || (await engine.chats(id)).length === 0) continue;
        await dropServerIfLeft(this.#bot, this.#scenes, id);
        await wait(this.#bot, PACE_MS);
      }
    });
  }

  /** A chat that cannot be read is passed over, and catches up when it next stirs. */
  async #check(id: string, guild: Guild | undefined): Promise<void> {
    const bot = this.#bot;
    const [memo, glance] = await Promise.all([bot.engine.memos.read<Memo>(id), bot.engine.glance(id)]);
    const cached = guild?.channels.cache.get(id);
    if (!glance || (!cached && memo?.bot !== bot.client.user?.id)) return;
    const newest = cached ? cached.isTextBased() && cached.lastMessageId : await this.#fetchNewest(id);
    const hasNews = glance.status === 'playing' && newest && memo?.heard && isNewer(newest, memo.heard);
    if (newest === undefined || bot.closing.aborted || !(hasNews || isBehind(bot, glance, memo ?? blankMemo()))) return;
    this.#scenes.get(id, guild?.id);
    await wait(bot, PACE_MS);
  }

  /** The newest message of an archived thread or a DM. Gives `undefined` for a channel that is gone or hidden. */
  async #fetchNewest(id: string): Promise<string | null | undefined> {
    const bot = this.#bot;
    try {
      const channel = (await withRetries(bot, () => bot.client.rest.get(Routes.channel(id)))) as APITextChannel;
      return channel.last_message_id ?? null;
    } catch (error) {
      if (isRefusal(error, Codes.UnknownChannel)) await dropChat(bot, this.#scenes, id);
      return ignoring()(error);
    } finally {
      await wait(bot, PACE_MS);
    }
  }
}
