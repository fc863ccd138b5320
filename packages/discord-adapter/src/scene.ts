import { type Chat, hasCode } from '#core';
import type { Bot } from './bot.ts';
import { Halted, STORE_FAILED } from './errors.ts';
import { Proxies } from './inbound/proxies.ts';
import { quiet } from './markdown.ts';
import { blankMemo, type Listen, type Memo } from './memo.ts';
import { Poster } from './outbound/poster.ts';
import { Posts } from './outbound/posts.ts';
import { Screen } from './outbound/screen.ts';
import type { ChannelWebhooks } from './outbound/webhooks.ts';
import { PAGE_LENGTH, Place } from './place.ts';
import { withRetries } from './requests.ts';
import { createLane, type Lane } from './work.ts';

const IDLE_MS = 5 * 60_000;
/** The same warning is not posted again within this time. */
const WARNING_MS = 10_000;

/** What a scene needs from the list that it is in. */
type Keeper = { webhooksOf(channelId: string): ChannelWebhooks; leave(): void };

/** One channel with a scene, for as long as something happens there. */
export class Scene {
  readonly bot: Bot;
  readonly place: Place;
  readonly memo: Memo = blankMemo();
  readonly poster: Poster;
  readonly posts: Posts;
  readonly screen: Screen;
  readonly proxies: Proxies;
  /** Chat events on their way to Discord, and Discord's on their way to the chat. Both wait for the memo. */
  readonly showing: Lane;
  readonly hearing: Lane;
  /** What `/scene start` asked for, until the chat says that it has started. */
  starting: { listen: Listen; line: string } | undefined;
  /** Resolves when the channel shows what the bot missed while it was offline. */
  caughtUp = Promise.resolve();
  readonly #opened: Promise<void>;
  readonly #idle: NodeJS.Timeout;
  readonly #warned = new Map<string, number>();
  #state: 'opening' | 'open' | 'halted' | 'closed' = 'opening';
  #tasks = 0;
  #saved = '';

  constructor(bot: Bot, id: string, keeper: Keeper) {
    this.bot = bot;
    this.place = new Place(bot, id);
    this.poster = new Poster(bot, this.place, () => keeper.webhooksOf(this.place.parentId ?? id));
    this.posts = new Posts(this.poster, this.memo);
    this.showing = this.whenOpen(createLane(bot.work, id));
    this.hearing = this.whenOpen(createLane(bot.work, id));
    this.screen = new Screen(this);
    this.proxies = new Proxies(this);
    this.#opened = bot.work.run('open a channel', () => this.#open(), id);
    this.#idle = setTimeout(() => bot.work.run('put a channel away', () => this.#retire(keeper), id), IDLE_MS).unref();
  }

  /** Once one task is halted no later one runs, or the memo would pass over what was never shown. */
  whenOpen(lane: Lane): Lane {
    return (what: string, task: () => unknown): Promise<void> => {
      this.#tasks++;
      return lane(what, async () => {
        try {
          await this.#opened;
          if (this.#state === 'open') await task();
        } catch (error) {
          if (error instanceof Halted) this.#state = 'halted';
          if (hasCode(error, 'store_failed')) this.warn('store_failed', STORE_FAILED);
          throw error;
        } finally {
          if (--this.#tasks === 0 && this.#state !== 'closed') this.#idle.refresh();
        }
      });
    };
  }

  /** The chat that is played here. One of the same id that the host runs elsewhere does not count. */
  async chat(): Promise<Chat | undefined> {
    const chat = await this.bot.engine.open(this.place.id);
    return chat?.origin.channelId === this.place.id ? chat : undefined;
  }

  /** Resolves when all that is queued now has been shown. */
  drained(): Promise<void> {
    return this.showing('wait for the channel', () => {});
  }

  /** A new chat has started here. The messages of the one before stay. */
  restart(): void {
    const { listen = 'all', line } = this.starting ?? {};
    this.starting = undefined;
    this.showing('start a scene', () => {
      const posts = this.memo.posts.filter(({ controls }) => controls).map((post) => ({ ...post, seq: undefined }));
      const heard = this.place.channel?.lastMessageId ?? this.place.id;
      const cleared = { said: undefined, edits: undefined, heldBack: undefined };
      Object.assign(this.memo, blankMemo(), cleared, { listen, posts, heard });
      return this.save();
    });
    if (line) this.screen.say(line);
  }

  /**
   * Saves a message's id, so that its edit or deletion is found after a time offline. It comes before the chat stores
   * the message, or a crash between the two would leave one that is never checked.
   */
  async noteSaid(messageId: string): Promise<void> {
    const others = (this.memo.said ?? []).filter((id) => id !== messageId);
    this.memo.said = [...others.slice(1 - PAGE_LENGTH), messageId];
    await this.save();
  }

  noteEdit(messageId: string, at: number): void {
    const { said = [], edits } = this.memo;
    const stamps = Object.entries({ ...edits, [messageId]: at });
    this.memo.edits = Object.fromEntries(stamps.filter(([id]) => said.includes(id)));
  }

  /** Tells the players something, ahead of any queue, since the queue may be what is stuck. */
  warn(topic: string, text: string, replyTo?: string): void {
    const now = Date.now();
    for (const [said, at] of this.#warned) if (now - at >= WARNING_MS) this.#warned.delete(said);
    if (this.#warned.has(topic)) return;
    this.#warned.set(topic, now);
    const post = (): Promise<unknown> => this.poster.sendAsBot({ text: quiet(`⚠️ ${text}`).slice(0, 2000) }, replyTo);
    this.bot.work.run('post a warning', () => this.place.find().then(post), this.place.id);
  }

  async save(): Promise<void> {
    const json = JSON.stringify(this.memo);
    if (json === this.#saved || !this.#isSavable()) return;
    await this.bot.engine.memos.write(this.place.id, JSON.parse(json));
    this.#saved = json;
  }

  /** Saves how far the channel has been heard. Talk in the channel of an ended scene costs no write. */
  async saveLast(): Promise<void> {
    if (JSON.stringify(this.memo) === this.#saved || !this.#isSavable()) return;
    const glance = await this.bot.engine.glance(this.place.id);
    if (glance && (glance.status !== 'ended' || this.memo.shown > JSON.parse(this.#saved).shown)) await this.save();
  }

  /** Drops all that is queued. */
  close(): void {
    this.#state = 'closed';
    clearTimeout(this.#idle);
    this.screen.close();
    this.proxies.close();
  }

  #isSavable(): boolean {
    return this.#state === 'open' || this.#state === 'halted';
  }

  async #open(): Promise<void> {
    const { bot, place, memo } = this;
    await place.find();
    const stored = await withRetries(bot, (again) => {
      if (again && this.#state === 'closed') throw new Halted();
      if (again && !this.#warned.has('store_failed'))
        this.warn('store_failed', 'I cannot reach my storage. Play goes on as soon as I can.');
      return bot.engine.memos.read<Memo>(place.id);
    });
    Object.assign(memo, stored, { bot: bot.client.user?.id, parent: place.parentId ?? stored?.parent });
    this.#saved = JSON.stringify(memo);
    if (this.#state === 'opening') this.#state = 'open';
  }

  async #retire(keeper: Keeper): Promise<void> {
    this.#idle.refresh();
    if (this.#tasks === 0) await this.saveLast();
    if (this.#tasks === 0) keeper.leave();
  }
}
