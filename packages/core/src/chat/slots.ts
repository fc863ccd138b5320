import { type Serial, serial } from '../store/serial.ts';
import type { Chat } from './chat.ts';
import { isIdle, type Live } from './live.ts';

const IDLE_MS = 600_000;

export type Seated = { live: Live; chat: Chat };

/** A chat's place in memory. Loading, starting and deleting take turns through `inOrder`. */
export type Slot = { readonly id: string; readonly inOrder: Serial; seated?: Seated };

/** The chats that are in memory. A slot is never given up while anyone uses it, so a chat has one owner. */
export class Slots {
  readonly #idleChats: number;
  /** Ordered by last use. */
  readonly #slots = new Map<string, Slot & { users: number; lastUsed: number }>();
  readonly #sweeper = setInterval(() => this.#evict(), IDLE_MS / 10).unref();

  constructor(idleChats: number) {
    this.#idleChats = idleChats;
  }

  lives(): Live[] {
    return [...this.#slots.values()].flatMap(({ seated }) => seated?.live ?? []);
  }

  async use<Result>(id: string, work: (slot: Slot) => Promise<Result>): Promise<Result> {
    const slot = this.#slots.get(id) ?? { id, inOrder: serial(), users: 0, lastUsed: 0 };
    slot.users++;
    slot.lastUsed = performance.now();
    this.#slots.delete(id);
    this.#slots.set(id, slot);
    try {
      return await work(slot);
    } finally {
      if (--slot.users === 0 && !slot.seated) this.#slots.delete(id);
      this.#evict();
    }
  }

  #evict(): void {
    let excess = this.#slots.size - this.#idleChats;
    for (const [id, { users, lastUsed, seated }] of this.#slots) {
      if (excess <= 0 && performance.now() - lastUsed < IDLE_MS) break;
      if (users === 0 && (!seated || isIdle(seated.live)) && this.#slots.delete(id)) excess--;
    }
  }

  clear(): void {
    clearInterval(this.#sweeper);
    this.#slots.clear();
  }
}
