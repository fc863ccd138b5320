import type { Clock } from '../clock.ts';
import type { Budget } from '../limits.ts';
import { range } from '../range.ts';
import { BUCKETS, bucketOf } from './buckets.ts';
import type { Records, Shard } from './records.ts';
import { coalesced } from './serial.ts';

const DAY_MS = 86_400_000;
/** How old this process's idea of the other shards' spending may be. */
const STALE_MS = 1000;

/** Today's dollars against the caps, which are missing if lifted. */
export type Spending = { server: number; serverCap?: number; total: number; totalCap?: number };

type Account = { dollars: number; told?: boolean };
/** One stored record. Chats with no server, and a shard's total, are the account with no name. */
type Page = { day: number; accounts: [name: string, account: Account][] };

/**
 * What has been spent today. Each shard writes only its own pages and adds up the others' totals, so none needs a lock.
 * Earlier days are dropped, from memory and from the store.
 */
export class Ledger {
  readonly #records: Records;
  readonly #shard: Shard;
  readonly #clock: Clock;
  readonly #budget: Budget | undefined;
  readonly #pages = new Map<string, Map<string, Account>>();
  readonly #unsaved = new Set<string>();
  #day = 0;
  #others = { at: -Infinity, dollars: 0 };

  constructor(records: Records, shard: Shard, clock: Clock, budget: Budget | undefined) {
    this.#records = records;
    this.#shard = shard;
    this.#clock = clock;
    this.#budget = budget;
  }

  #key(page: number | 'total', shard = this.#shard.id): string {
    return `spending/${shard}/${page}`;
  }

  #today(): number {
    const day = Math.floor(this.#clock.now() / DAY_MS);
    if (day === this.#day) return day;
    for (const key of this.#pages.keys()) this.#unsaved.add(key);
    this.#pages.clear();
    this.#others = { at: -Infinity, dollars: 0 };
    this.#day = day;
    return day;
  }

  #account(key: string, name: string): Account {
    this.#today();
    return this.#pages.get(key)?.get(name) ?? { dollars: 0 };
  }

  #change(key: string, name: string, change: (account: Account) => Account): void {
    const account = change(this.#account(key, name));
    this.#pages.set(key, (this.#pages.get(key) ?? new Map()).set(name, account));
    this.#unsaved.add(key);
  }

  async open(): Promise<void> {
    const keys = [this.#key('total'), ...BUCKETS.map((bucket) => this.#key(bucket))];
    const pages = await this.#records.readMany<Page>(keys);
    for (const [index, key] of keys.entries()) {
      const page = pages[index];
      if (page?.day === this.#today()) this.#pages.set(key, new Map(page.accounts));
      else if (page) this.#unsaved.add(key);
    }
  }

  async #otherShards(): Promise<number> {
    const [day, at] = [this.#today(), this.#clock.now()];
    if (this.#shard.count > 1 && at - this.#others.at >= STALE_MS) {
      const others = range(0, this.#shard.count).filter((id) => id !== this.#shard.id);
      const pages = await this.#records.readMany<Page>(others.map((id) => this.#key('total', id)));
      const totals = pages.flatMap((page) => (page?.day === day ? page.accounts : []));
      this.#others = { at, dollars: totals.reduce((sum, [, { dollars }]) => sum + dollars, 0) };
    }
    return this.#others.dollars;
  }

  async spending(serverId = ''): Promise<Spending> {
    const others = await this.#otherShards();
    return {
      server: this.#account(this.#key(bucketOf(serverId)), serverId).dollars,
      serverCap: this.#budget?.perServer,
      total: this.#account(this.#key('total'), '').dollars + others,
      totalCap: this.#budget?.total,
    };
  }

  /** What to tell a server that may spend no more today, or nothing if it may. */
  async capped(serverId = ''): Promise<string | undefined> {
    const { server, total, serverCap = Infinity, totalCap = Infinity } = await this.spending(serverId);
    if (server < serverCap && total < totalCap) {
      this.#setTold(serverId, false);
      return undefined;
    }
    const whose = server >= serverCap ? 'This server has' : 'This bot has';
    return `${whose} reached its spending cap for today. The scene is kept, and play can go on after midnight UTC.`;
  }

  /** Returns whether that is a change. */
  #setTold(serverId: string, told: boolean): boolean {
    const key = this.#key(bucketOf(serverId));
    const changed = Boolean(this.#account(key, serverId).told) !== told;
    if (changed) this.#change(key, serverId, (account) => ({ ...account, told }));
    return changed;
  }

  /** True the first time since the server could last spend, so that a cap is announced once. */
  tell(serverId = ''): boolean {
    return this.#setTold(serverId, true);
  }

  charge(dollars: number, serverId = ''): void {
    if (!(dollars > 0)) return;
    const add = (account: Account): Account => ({ ...account, dollars: account.dollars + dollars });
    this.#change(this.#key(bucketOf(serverId)), serverId, add);
    this.#change(this.#key('total'), '', add);
  }

  readonly #write = coalesced(async () => {
    const keys = [...this.#unsaved];
    this.#unsaved.clear();
    const writes = keys.map((key) => {
      const page = this.#pages.get(key);
      return page ? this.#records.write(key, { day: this.#day, accounts: [...page] }) : this.#records.remove([key]);
    });
    await Promise.all(writes).catch((error) => {
      for (const key of keys) this.#unsaved.add(key);
      throw error;
    });
  });

  /** Whatever cannot be stored now goes with the next call. */
  async save(): Promise<void> {
    if (this.#unsaved.size > 0) await this.#write();
  }
}
