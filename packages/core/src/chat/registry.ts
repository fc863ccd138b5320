import type { StartOptions } from '../engine-api.ts';
import { hasCode, messageOf, StageflagError } from '../errors.ts';
import type { ChatEvent } from '../state/events.ts';
import { type Head, statusOf } from '../state/head.ts';
import { OK } from '../state/outcome.ts';
import { ChatLog } from '../store/chat-log.ts';
import { type Serial, serial } from '../store/serial.ts';
import type { Chat } from './chat.ts';
import { recoverSoon, retire } from './commit.ts';
import { chatHandle } from './handle.ts';
import { type Listeners, listeners } from './listeners.ts';
import { addressOf, isIdle, type Live, type Services } from './live.ts';
import { bringToLife, newHead, recover, scenarioNamed } from './load.ts';
import { play } from './play.ts';
import { enqueue, wake } from './queue.ts';

const IDLE_MS = 600_000;
const REMEMBERED_ABSENCES = 100_000;

/** A chat's place in memory. It is never given up while anyone uses it, so a chat has one owner. */
type Slot = { inOrder: Serial; users: number; lastUsed: number; live?: Live; chat?: Chat };

/** The chats that are in memory: it loads them when needed, and lets idle ones go. */
export class Registry {
  readonly listeners: Listeners;
  readonly #services: Services;
  /** Ordered by last use. */
  readonly #slots = new Map<string, Slot>();
  /** Ids that are known to have no chat, so that a busy channel with no scene costs one read. */
  readonly #absent = new Set<string>();
  readonly #sweeper = setInterval(() => this.#evict(), IDLE_MS / 10).unref();
  #closed = false;

  constructor(services: Services) {
    this.#services = services;
    this.listeners = listeners(services.logger);
  }

  lives(): Live[] {
    return [...this.#slots.values()].flatMap(({ live }) => live ?? []);
  }

  #evict(): void {
    let excess = this.#slots.size - this.#services.limits.idleChats;
    for (const [id, { users, lastUsed, live }] of this.#slots) {
      if (excess <= 0 && performance.now() - lastUsed < IDLE_MS) break;
      if (users === 0 && (!live || isIdle(live)) && this.#slots.delete(id)) excess--;
    }
  }

  async #withSlot<Result>(id: string, work: (slot: Slot) => Promise<Result>): Promise<Result> {
    if (this.#closed) throw new StageflagError('engine_closed', 'This engine has been closed.');
    if (typeof id !== 'string' || !id)
      throw new StageflagError('bad_input', "A chat's id is a string that is not empty.");
    const slot = this.#slots.get(id) ?? { inOrder: serial(), users: 0, lastUsed: 0 };
    slot.users++;
    slot.lastUsed = performance.now();
    this.#slots.delete(id);
    this.#slots.set(id, slot);
    try {
      return await work(slot);
    } finally {
      if (--slot.users === 0 && !slot.live) this.#slots.delete(id);
      this.#evict();
    }
  }

  #seat(slot: Slot, id: string, head: Head): Live {
    const access = {
      use: <Result>(work: (live: Live) => Result | Promise<Result>): Promise<Result> => this.#use(id, work),
      subscribe: (listener: (event: ChatEvent) => void): (() => void) => this.listeners.add(id, listener),
    };
    const chat = chatHandle(
      { id, scenario: scenarioNamed(this.#services, head.scenario), origin: head.origin },
      access,
    );
    slot.live = bringToLife(this.#services, id, head, (event) => this.listeners.tell(chat, event));
    slot.chat = chat;
    return slot.live;
  }

  async #load(slot: Slot, id: string): Promise<Live | undefined> {
    const lost = slot.live;
    if ((lost && !lost.broken) || this.#absent.has(id)) return lost;
    await lost?.commits(async () => {});
    const head = await new ChatLog(this.#services.records, id).head();
    if (head) await recover(this.#seat(slot, id, head), lost);
    else this.#forget(slot, id);
    return slot.live;
  }

  #forget(slot: Slot, id: string): void {
    if (this.#absent.size >= REMEMBERED_ABSENCES) this.#absent.clear();
    this.#absent.add(id);
    this.#services.alarms.set(id, undefined);
    slot.live = slot.chat = undefined;
  }

  #use<Result>(id: string, work: (live: Live) => Result | Promise<Result>): Promise<Result> {
    return this.#withSlot(id, async (slot) => {
      const live = await slot.inOrder(() => this.#load(slot, id));
      if (!live) throw new StageflagError('no_chat', `The chat "${id}" has been deleted.`);
      return work(live);
    });
  }

  open(id: string): Promise<Chat | undefined> {
    return this.#withSlot(id, (slot) => slot.inOrder(async () => (await this.#load(slot, id)) && slot.chat));
  }

  /** For an alarm. Never rejects. */
  async wake(id: string): Promise<void> {
    try {
      await this.#use(id, (live) => Promise.all([enqueue(live, async () => OK), wake(live)]));
    } catch (error) {
      if (hasCode(error, 'store_failed')) recoverSoon({ services: this.#services, id });
      else if (!hasCode(error, 'no_chat', 'engine_closed'))
        this.#services.logger.error({ chat: id }, `A timer could not wake its chat: ${messageOf(error)}`);
    }
  }

  async #destroy(slot: Slot, id: string): Promise<void> {
    const { live } = slot;
    if (live) retire(live, new StageflagError('no_chat', `The chat "${id}" has been deleted.`));
    await live?.working;
    await live?.commits(async () => {});
    const log = new ChatLog(this.#services.records, id);
    const head = await log.head();
    await log.destroy();
    this.#forget(slot, id);
    if (head) await this.#services.directory.remove(addressOf({ id, head }));
  }

  delete(id: string): Promise<void> {
    return this.#withSlot(id, (slot) =>
      slot.inOrder(async () => (this.#absent.has(id) ? undefined : this.#destroy(slot, id))),
    );
  }

  start(id: string, name: string, options: StartOptions): Promise<Chat> {
    return this.#withSlot(id, async (slot) => {
      const { records, directory, clock } = this.#services;
      const { opening, chat } = await slot.inOrder(async () => {
        const head = newHead(scenarioNamed(this.#services, name), options, clock.now());
        const log = new ChatLog(records, id);
        const earlier = await log.head();
        if (earlier && statusOf(earlier) !== 'ended') {
          throw new StageflagError(
            'chat_exists',
            `The chat "${id}" is still going. Open it, or end it before you start another.`,
          );
        }
        if (earlier) await this.#destroy(slot, id);
        this.#absent.delete(id);
        const live = this.#seat(slot, id, head);
        try {
          await directory.note(addressOf(live), undefined);
          await log.commit(head);
        } catch (error) {
          slot.live = slot.chat = undefined;
          throw error;
        }
        live.emit({ type: 'started' });
        return { opening: enqueue(live, () => play(live)), chat: slot.chat as Chat };
      });
      await opening;
      return chat;
    });
  }

  /** A memo that came after its chat was deleted would never be cleaned up. */
  writeMemo(id: string, memo: unknown): Promise<void> {
    return this.#withSlot(id, (slot) =>
      slot.inOrder(async () =>
        this.#absent.has(id) ? undefined : new ChatLog(this.#services.records, id).saveMemo(memo),
      ),
    );
  }

  close(reason: Error): void {
    this.#closed = true;
    clearInterval(this.#sweeper);
    for (const live of this.lives()) retire(live, reason);
    this.#slots.clear();
  }
}
