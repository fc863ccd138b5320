import type { StartOptions } from '../engine-api.ts';
import { hasCode, messageOf, StageflagError } from '../errors.ts';
import { noSuch } from '../scenario/names.ts';
import { type Head, statusOf } from '../state/head.ts';
import { OK } from '../state/outcome.ts';
import { ChatLog } from '../store/chat-log.ts';
import type { Chat } from './chat.ts';
import { recoverSoon } from './commit.ts';
import { chatHandle } from './handle.ts';
import type { Listeners } from './listeners.ts';
import { addressOf, flushed, type Live, retire } from './live.ts';
import { bringToLife, recover } from './load.ts';
import { newHead } from './opening.ts';
import { play } from './play.ts';
import type { Services } from './services.ts';
import { type Seated, type Slot, Slots } from './slots.ts';

const REMEMBERED_ABSENCES = 100_000;

function deleted(id: string): StageflagError {
  return new StageflagError('no_chat', `The chat "${id}" has been deleted.`);
}

/** Resolves once a retired chat can write no more. */
async function rested(live: Live | undefined): Promise<void> {
  if (live) await Promise.all([live.queue.working, flushed(live)]);
}

/** Starts, loads and deletes chats. */
export class Registry {
  readonly #services: Services;
  readonly #listeners: Listeners;
  readonly #slots: Slots;
  /** Ids that are known to have no chat, so that a busy channel with no scene costs one read. */
  readonly #absent = new Set<string>();
  #closed?: Error;

  constructor(services: Services, listeners: Listeners) {
    this.#services = services;
    this.#listeners = listeners;
    this.#slots = new Slots(services.limits.idleChats);
  }

  lives(): Live[] {
    return this.#slots.lives();
  }

  /** Does `first` with the slot to itself, and `then` while the slot is only kept in memory. */
  async #with<First, Result>(
    id: string,
    first: (slot: Slot, log: ChatLog) => Promise<First>,
    then: (first: First) => Result | Promise<Result>,
  ): Promise<Result> {
    if (this.#closed) throw this.#closed;
    if (typeof id !== 'string' || !id) throw new StageflagError('bad_input', "A chat's id is a string, and not empty.");
    const log = new ChatLog(this.#services.records, id);
    return this.#slots.use(id, async (slot) => then(await slot.inOrder(() => first(slot, log))));
  }

  #seat(id: string, head: Head): Seated {
    if (this.#closed) throw this.#closed;
    const live = bringToLife(this.#services, id, head, (event) => this.#listeners.tell(chat, event));
    const chat = chatHandle(live.table, {
      use: (work) => this.#use(id, work),
      subscribe: (listener) => this.#listeners.add(id, (event) => listener(event)),
    });
    return { live, chat };
  }

  readonly #load = async (slot: Slot, log: ChatLog): Promise<Seated | undefined> => {
    const lost = slot.seated?.live;
    if ((lost && !lost.broken) || this.#absent.has(slot.id)) return slot.seated;
    await rested(lost);
    const head = await log.head();
    if (head?.deleting) await this.#destroy(slot, log);
    else if (!head) this.#forget(slot);
    else {
      slot.seated = this.#seat(slot.id, head);
      await recover(slot.seated.live, lost);
    }
    return slot.seated;
  };

  #forget(slot: Slot): void {
    if (this.#absent.size >= REMEMBERED_ABSENCES) this.#absent.clear();
    this.#absent.add(slot.id);
    slot.seated = undefined;
  }

  /** The chat is made due first, so that a restart or its alarm finishes a deletion that was cut short. */
  readonly #destroy = async (slot: Slot, log: ChatLog): Promise<void> => {
    const { id, seated } = slot;
    const { directory, alarms, clock } = this.#services;
    if (seated) retire(seated.live, deleted(id));
    await rested(seated?.live);
    recoverSoon(this.#services, id);
    const head = await log.head();
    if (head) await directory.note(addressOf({ id, head }), clock.now());
    await log.destroy(head);
    this.#forget(slot);
    await directory.remove(id);
    alarms.set(id, undefined);
  };

  #use<Result>(id: string, work: (live: Live) => Result | Promise<Result>): Promise<Result> {
    return this.#with(id, this.#load, (seated) => {
      if (!seated) throw deleted(id);
      return work(seated.live);
    });
  }

  open(id: string): Promise<Chat | undefined> {
    return this.#with(id, this.#load, (seated) => seated?.chat);
  }

  /** For an alarm. If there turns out to be no chat, its listing goes. Never rejects. */
  async wake(id: string): Promise<void> {
    const { directory, logger } = this.#services;
    try {
      await this.#with(
        id,
        async (slot, log) => (await this.#load(slot, log))?.live.queue ?? directory.remove(id),
        async (queue) => queue && Promise.all([queue.add(async () => OK), queue.wake()]),
      );
    } catch (error) {
      if (hasCode(error, 'store_failed')) recoverSoon(this.#services, id);
      else if (error !== this.#closed && !hasCode(error, 'no_chat'))
        logger.error({ chat: id }, `A timer could not wake its chat: ${messageOf(error)}`);
    }
  }

  delete(id: string): Promise<void> {
    return this.#with(id, this.#destroy, () => {});
  }

  async #create(slot: Slot, log: ChatLog, head: Head): Promise<Seated> {
    const { id } = slot;
    const seated = this.#seat(id, head);
    const earlier = await log.head();
    if (earlier && statusOf(earlier) !== 'ended') {
      const remedy = 'Open it, or end it before you start another.';
      throw new StageflagError('chat_exists', `The chat "${id}" is still going. ${remedy}`);
    }
    if (earlier) await this.#destroy(slot, log);
    this.#absent.delete(id);
    // It is listed as due, so that a restart removes the listing if the head never follows.
    recoverSoon(this.#services, id);
    await this.#services.directory.note(addressOf(seated.live), head.clock.startedAt);
    await log.commit(head);
    slot.seated = seated;
    return seated;
  }

  async start(id: string, name: string, options: StartOptions): Promise<Chat> {
    const { scenarios, clock, stopping } = this.#services;
    const scenario = scenarios.get(name);
    if (!scenario)
      throw new StageflagError('unknown_scenario', `This engine has ${noSuch('scenario', name, scenarios.keys())}`);
    if (stopping) throw this.#closed ?? new StageflagError('engine_closed', 'This engine is stopping.');
    const begin = async (slot: Slot, log: ChatLog): Promise<{ chat: Chat; opening: Promise<unknown> }> => {
      const { live, chat } = await this.#create(slot, log, newHead(scenario, options, clock.now()));
      live.emit({ type: 'started' });
      return { chat, opening: live.queue.add((signal) => play(live, signal)) };
    };
    return this.#with(id, begin, ({ chat, opening }) => opening.then(() => chat));
  }

  /** A memo that came after its chat was deleted would never be cleaned up. */
  writeMemo(id: string, memo: unknown): Promise<void> {
    const write = async (_: Slot, log: ChatLog): Promise<void> =>
      this.#absent.has(id) ? undefined : log.saveMemo(memo);
    return this.#with(id, write, () => {});
  }

  close(reason: Error): void {
    this.#closed ??= reason;
    for (const live of this.lives()) retire(live, reason);
    this.#slots.clear();
  }
}
