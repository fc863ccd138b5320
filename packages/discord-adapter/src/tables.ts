import type { Chat, ChatEvent } from '#core';
import type { Bot } from './bot.ts';
import { catchUp } from './inbound/catch-up.ts';
import { Webhooks } from './outbound/webhooks.ts';
import { Table } from './table.ts';

/** The channels that are in memory. */
export class Tables {
  /**
   * Set from a new gateway session's start until every scene has been looked over, and holds those that have been.
   * Any other catches up before it does anything else.
   */
  checked: Set<string> | undefined = new Set();
  readonly #bot: Bot;
  readonly #tables = new Map<string, Table>();
  readonly #webhooks = new Map<string, { webhooks: Webhooks; users: Set<string> }>();

  constructor(bot: Bot) {
    this.#bot = bot;
  }

  all(): Table[] {
    return [...this.#tables.values()];
  }

  get(id: string): Table {
    const table = this.#tables.get(id) ?? this.#create(id);
    if (this.checked && !this.checked.has(id)) {
      this.checked.add(id);
      catchUp(table);
    }
    return table;
  }

  /** The table of a channel that has a scene. Any other costs no read of its own: a server's list is one record. */
  async find(id: string, serverId?: string): Promise<Table | undefined> {
    const { engine, options, closing } = this.#bot;
    if (serverId === undefined && !options.directMessages) return undefined;
    const isListed = (await engine.chats(serverId)).includes(id);
    return isListed && (this.#tables.has(id) || !closing.aborted) ? this.get(id) : undefined;
  }

  hear(event: ChatEvent, chat: Chat): void {
    if (chat.origin.channelId !== chat.id || event.type === 'trace') return;
    if (event.type === 'started') this.checked?.add(chat.id);
    const table = this.get(chat.id);
    if (event.type === 'started') table.restart();
    else table.screen.hear(event, chat);
  }

  remove(id: string): void {
    const table = this.#tables.get(id);
    table?.close();
    this.#tables.delete(id);
    for (const home of [id, table?.place.parentId ?? table?.memo.parent ?? id]) {
      const users = this.#webhooks.get(home)?.users;
      if (users?.delete(id) && users.size === 0) this.#webhooks.delete(home);
    }
  }

  #create(id: string): Table {
    const webhooksOf = (home: string): Webhooks => {
      const shared = this.#webhooks.get(home) ?? { webhooks: new Webhooks(this.#bot, home), users: new Set<string>() };
      if (this.#tables.has(id)) this.#webhooks.set(home, shared);
      shared.users.add(id);
      return shared.webhooks;
    };
    const table = new Table(this.#bot, id, { webhooksOf, leave: () => this.remove(id) });
    this.#tables.set(id, table);
    return table;
  }
}
