import { createHash } from 'node:crypto';
import { range } from './chat-log.ts';
import type { Records, Shard } from './records.ts';
import { coalesced } from './serial.ts';

/** Chats with no server are spread over this many shelves, so that no record grows large. */
const LOOSE_SHELVES = range(0, 64).map((number) => `loose/${number}`);

export type ChatAddress = { id: string; serverId?: string };

/** Each chat with the time by which it must be woken, in milliseconds, or null. */
type Listing = [id: string, due: number | null][];
type Shelf = { dues: Map<string, number | null>; save(): Promise<void> };

function shelfOf({ id, serverId }: ChatAddress): string {
  return serverId === undefined
    ? `loose/${createHash('sha1').update(id).digest().readUInt8() % LOOSE_SHELVES.length}`
    : `server/${serverId}`;
}

/**
 * Which chats there are and when each is next due, so that timers survive a restart with no chat loaded.
 * A server's chats share one record, which only the shard that owns the server writes.
 */
export class Directory {
  readonly #records: Records;
  readonly #shard: Shard;
  readonly #found: (id: string, due: number) => void;
  readonly #shelves = new Map<string, Promise<Shelf>>();
  /** The servers that this shard has seen. With another shard count the list starts afresh. */
  readonly #servers = new Set<string>();
  readonly #serversKey: string;
  readonly #saveServers = coalesced(() => this.#records.write(this.#serversKey, [...this.#servers]));

  constructor(records: Records, shard: Shard, found: (id: string, due: number) => void) {
    this.#records = records;
    this.#shard = shard;
    this.#found = found;
    this.#serversKey = `servers/${shard.id}/${shard.count}`;
  }

  /** Reads every shelf that this shard is known to own. */
  async open(): Promise<void> {
    for (const name of (await this.#records.read<string[]>(this.#serversKey)) ?? []) this.#servers.add(name);
    const names = [...this.#servers, ...(this.#shard.id === 0 ? LOOSE_SHELVES : [])];
    const listings = await this.#records.readMany<Listing>(names.map((name) => `shelf/${name}`));
    for (const [index, name] of names.entries())
      this.#shelves.set(name, Promise.resolve(this.#build(name, listings[index])));
  }

  #build(name: string, listing: Listing = []): Shelf {
    const dues = new Map(listing);
    for (const [id, due] of dues) if (due !== null) this.#found(id, due);
    const key = `shelf/${name}`;
    return {
      dues,
      save: coalesced(() => (dues.size > 0 ? this.#records.write(key, [...dues]) : this.#records.remove([key]))),
    };
  }

  #shelf(name: string): Promise<Shelf> {
    const shelf =
      this.#shelves.get(name) ??
      this.#records.read<Listing>(`shelf/${name}`).then((listing) => this.#build(name, listing));
    this.#shelves.set(name, shelf);
    shelf.catch(() => this.#shelves.delete(name));
    return shelf;
  }

  async #remember(name: string): Promise<void> {
    if (this.#servers.has(name) || LOOSE_SHELVES.includes(name)) return;
    this.#servers.add(name);
    await this.#saveServers().catch((error) => {
      this.#servers.delete(name);
      throw error;
    });
  }

  async servers(): Promise<string[]> {
    const ids = [...this.#servers].map((name) => name.slice('server/'.length));
    const chats = await Promise.all(ids.map((id) => this.list(id)));
    return ids.filter((_, index) => chats[index]?.length);
  }

  async list(serverId?: string): Promise<string[]> {
    const names =
      serverId === undefined ? (this.#shard.id === 0 ? LOOSE_SHELVES : []) : [shelfOf({ id: '', serverId })];
    const shelves = await Promise.all(names.map((name) => this.#shelf(name)));
    return shelves.flatMap(({ dues }) => [...dues.keys()]);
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
    if (stored !== undefined && (now === was || (now > was && was > past))) return;
    dues.set(address.id, due ?? null);
    await Promise.all([this.#remember(name), save()]).catch((error) => {
      if (stored === undefined) dues.delete(address.id);
      else dues.set(address.id, stored);
      throw error;
    });
  }

  async remove(address: ChatAddress): Promise<void> {
    const { dues, save } = await this.#shelf(shelfOf(address));
    if (dues.delete(address.id)) await save();
  }
}
