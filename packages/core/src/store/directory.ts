import { BUCKETS, bucketOf } from './buckets.ts';
import type { Records, Shard } from './records.ts';
import { coalesced } from './serial.ts';

/** The shelves of chats with no server. Shard 0 owns them, as Discord sends it the direct messages. */
const LOOSE = BUCKETS.map((bucket) => `loose/${bucket}`);
const SERVER = 'server/';

export type ChatAddress = { id: string; serverId?: string };

/** Each chat with the time by which it must be woken, in milliseconds, or null. */
type Listing = [id: string, due: number | null][];
type Shelf = { dues: Map<string, number | null>; save(): Promise<void> };

function shelfOf({ id, serverId }: ChatAddress): string {
  return serverId === undefined ? `loose/${bucketOf(id)}` : SERVER + serverId;
}

/**
 * Which chats there are and when each is next due, so that timers survive a restart with no chat loaded.
 * A server's chats share one record, which only the shard that owns the server writes.
 */
export class Directory {
  readonly #records: Records;
  readonly #loose: string[];
  readonly #found: (id: string, due: number) => void;
  readonly #shelves = new Map<string, Shelf>();
  /** The shelves of this shard's servers. With another shard count the list starts afresh. */
  readonly #servers = new Set<string>();
  readonly #serversKey: string;
  readonly #saveServers = coalesced(() => this.#saveList(this.#serversKey, [...this.#servers]));

  constructor(records: Records, shard: Shard, found: (id: string, due: number) => void) {
    this.#records = records;
    this.#loose = shard.id === 0 ? LOOSE : [];
    this.#found = found;
    this.#serversKey = `servers/${shard.id}/${shard.count}`;
  }

  #saveList(key: string, list: unknown[]): Promise<void> {
    return list.length > 0 ? this.#records.write(key, list) : this.#records.remove([key]);
  }

  /** Reads every shelf that this shard is known to own. */
  async open(): Promise<void> {
    const servers = (await this.#records.read<string[]>(this.#serversKey)) ?? [];
    const names = [...servers, ...this.#loose];
    const listings = await this.#records.readMany<Listing>(names.map((name) => `shelf/${name}`));
    for (const [index, name] of names.entries()) this.#put(name, listings[index]);
    for (const name of servers) if (this.#shelves.get(name)?.dues.size) this.#servers.add(name);
  }

  /** Of two reads of one shelf, the first to come back counts. */
  #put(name: string, listing: Listing = []): Shelf {
    const known = this.#shelves.get(name);
    if (known) return known;
    const dues = new Map(listing);
    const shelf = { dues, save: coalesced(() => this.#saveList(`shelf/${name}`, [...dues])) };
    this.#shelves.set(name, shelf);
    for (const [id, due] of dues) if (due !== null) this.#found(id, due);
    return shelf;
  }

  async #shelf(name: string): Promise<Shelf> {
    return this.#shelves.get(name) ?? this.#put(name, await this.#records.read<Listing>(`shelf/${name}`));
  }

  async #adopt(name: string): Promise<void> {
    if (this.#servers.has(name) || !name.startsWith(SERVER)) return;
    this.#servers.add(name);
    await this.#saveServers().catch((error) => {
      this.#servers.delete(name);
      throw error;
    });
  }

  servers(): string[] {
    return [...this.#servers].map((name) => name.slice(SERVER.length));
  }

  async list(serverId?: string): Promise<string[]> {
    if (serverId === undefined) return this.#loose.flatMap((name) => [...(this.#shelves.get(name)?.dues.keys() ?? [])]);
    const { dues } = await this.#shelf(SERVER + serverId);
    if (dues.size > 0) await this.#adopt(SERVER + serverId);
    return [...dues.keys()];
  }

  /**
   * Lists a chat, due no later than `due`. Waking early does no harm, so a stored time is moved back only if it is
   * at or before `past`. That keeps most turns from writing here at all.
   */
  async note(address: ChatAddress, due: number | undefined, past = -Infinity): Promise<void> {
    const name = shelfOf(address);
    const { dues, save } = await this.#shelf(name);
    const stored = dues.get(address.id);
    const [was, now] = [stored ?? Infinity, due ?? Infinity];
    if (stored !== undefined && (now === was || (now > was && was > past))) return this.#adopt(name);
    dues.set(address.id, due ?? null);
    try {
      await this.#adopt(name);
      await save();
    } catch (error) {
      if (stored === undefined) dues.delete(address.id);
      else dues.set(address.id, stored);
      throw error;
    }
  }

  /** Looks on every shelf that has been read, since a chat with no head no longer says where it was. */
  async remove(id: string): Promise<void> {
    for (const [name, { dues, save }] of this.#shelves) {
      const stored = dues.get(id);
      if (stored === undefined) continue;
      dues.delete(id);
      await save().catch((error) => {
        dues.set(id, stored);
        throw error;
      });
      if (dues.size === 0 && this.#servers.delete(name)) await this.#saveServers();
    }
  }
}
