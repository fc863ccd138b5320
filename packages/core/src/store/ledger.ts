import type { Clock } from '../clock.ts';
import type { Budget } from '../limits.ts';
import { range } from './chat-log.ts';
import type { Records, Shard } from './records.ts';
import { coalesced } from './serial.ts';

const DAY_MS = 86_400_000;
/** How old this process's idea of the other shards' spending may be. */
const STALE_MS = 1000;

/** Today's dollars against the caps, which are missing if lifted. */
export type Spending = { server: number; serverCap?: number; total: number; totalCap?: number };

type Account = { day: number; dollars: number; told?: boolean };

/** What has been spent today. Each shard writes only its own accounts and adds up the others', so none needs a lock. */
export class Ledger {
  readonly #records: Records;
  readonly #clock: Clock;
  readonly #budget: Budget | undefined;
  readonly #ownTotal: string;
  readonly #otherTotals: string[];
  readonly #accounts = new Map<string, Account>();
  readonly #unsaved = new Set<string>();
  #others = { at: -Infinity, dollars: 0 };

  constructor(records: Records, shard: Shard, clock: Clock, budget: Budget | undefined) {
    this.#records = records;
    this.#clock = clock;
    this.#budget = budget;
    this.#ownTotal = `spending/shard/${shard.id}`;
    this.#otherTotals = range(0, shard.count)
      .filter((id) => id !== shard.id)
      .map((id) => `spending/shard/${id}`);
  }

  #today(account: Account | undefined): Account {
    const day = Math.floor(this.#clock.now() / DAY_MS);
    return account?.day === day ? account : { day, dollars: 0 };
  }

  #change(key: string, change: (account: Account) => Partial<Account>): void {
    const account = this.#today(this.#accounts.get(key));
    this.#accounts.set(key, { ...account, ...change(account) });
    this.#unsaved.add(key);
  }

  async #dollars(key: string): Promise<number> {
    const stored = this.#accounts.get(key) ?? (await this.#records.read<Account>(key));
    if (!this.#accounts.has(key)) this.#accounts.set(key, this.#today(stored));
    return this.#today(this.#accounts.get(key)).dollars;
  }

  async spending(serverId = ''): Promise<Spending> {
    const at = this.#clock.now();
    if (this.#otherTotals.length > 0 && at - this.#others.at >= STALE_MS) {
      const accounts = await this.#records.readMany<Account>(this.#otherTotals);
      this.#others = { at, dollars: accounts.reduce((sum, account) => sum + this.#today(account).dollars, 0) };
    }
    const server = await this.#dollars(`spending/server/${serverId}`);
    const total = (await this.#dollars(this.#ownTotal)) + this.#others.dollars;
    return { server, total, serverCap: this.#budget?.perServer, totalCap: this.#budget?.total };
  }

  /** What to tell a server that may spend no more today, or nothing if it may. */
  async capped(serverId?: string): Promise<string | undefined> {
    const { server, total, serverCap = Infinity, totalCap = Infinity } = await this.spending(serverId);
    if (server < serverCap && total < totalCap) return undefined;
    const whose = server >= serverCap ? 'This server has' : 'This bot has';
    return `${whose} reached its spending cap for today. The scene is kept, and play can go on after midnight UTC.`;
  }

  /** True the first time in a day, so that a cap is announced once. */
  tell(serverId = ''): boolean {
    const key = `spending/server/${serverId}`;
    if (this.#today(this.#accounts.get(key)).told) return false;
    this.#change(key, () => ({ told: true }));
    return true;
  }

  /** Call `capped` first, which loads the accounts. */
  charge(serverId: string | undefined, dollars: number): void {
    if (!(dollars > 0)) return;
    for (const key of [`spending/server/${serverId ?? ''}`, this.#ownTotal]) {
      this.#change(key, (account) => ({ dollars: account.dollars + dollars }));
    }
  }

  readonly save = coalesced(async () => {
    const keys = [...this.#unsaved];
    this.#unsaved.clear();
    await Promise.all(keys.map((key) => this.#records.write(key, this.#accounts.get(key)))).catch((error) => {
      for (const key of keys) this.#unsaved.add(key);
      throw error;
    });
  });
}
