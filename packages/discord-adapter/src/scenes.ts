import type { Chat, ChatEvent } from '#core';
import type { Bot } from './bot.ts';
import { catchUp } from './inbound/catch-up.ts';
import { ChannelWebhooks } from './outbound/webhooks.ts';
import { Scene } from './scene.ts';

/** The channels that are in memory. */
export class Scenes {
  readonly #bot: Bot;
  readonly #scenes = new Map<string, Scene>();
  /** By server, the chats of which no event has been missed since they caught up. */
  readonly #inStep = new Map<string | undefined, Set<string>>();
  readonly #webhooks = new Map<string, { webhooks: ChannelWebhooks; users: Set<string> }>();

  constructor(bot: Bot) {
    this.#bot = bot;
  }

  all(): Scene[] {
    return [...this.#scenes.values()];
  }

  /** The first time in a gateway session, the scene catches up before it does anything else. */
  get(id: string, serverId: string | undefined): Scene {
    const isInStep = this.isInStep(id, serverId);
    const scene = this.markInStep(id, serverId);
    if (!isInStep) catchUp(scene);
    return scene;
  }

  /** Gives the scene with no catching up, as for a chat that is starting. */
  markInStep(id: string, serverId: string | undefined): Scene {
    this.#inStep.set(serverId, (this.#inStep.get(serverId) ?? new Set<string>()).add(id));
    return this.#scenes.get(id) ?? this.#create(id);
  }

  isInStep(id: string, serverId: string | undefined): boolean {
    return this.#inStep.get(serverId)?.has(id) ?? false;
  }

  /** Events of this server, or of the DMs, may have been missed. */
  lostTouch(serverId: string | undefined): void {
    this.#inStep.delete(serverId);
  }

  /** A channel with no scene costs no read of its own: a server's list is one record. */
  async find(id: string, serverId?: string): Promise<Scene | undefined> {
    const { engine, options, closing } = this.#bot;
    if (serverId === undefined && !options.directMessages) return undefined;
    const isListed = (await engine.chats(serverId)).includes(id);
    return isListed && (this.#scenes.has(id) || !closing.aborted) ? this.get(id, serverId) : undefined;
  }

  hear(event: ChatEvent, chat: Chat): void {
    if (chat.origin.channelId !== chat.id || event.type === 'trace') return;
    if (event.type === 'started') this.markInStep(chat.id, chat.origin.serverId).restart();
    else this.get(chat.id, chat.origin.serverId).screen.hear(event, chat);
  }

  remove(id: string): void {
    const scene = this.#scenes.get(id);
    scene?.close();
    this.#scenes.delete(id);
    for (const home of [id, scene?.place.parentId ?? scene?.memo.parent ?? id]) {
      const users = this.#webhooks.get(home)?.users;
      if (users?.delete(id) && users.size === 0) this.#webhooks.delete(home);
    }
  }

  #create(id: string): Scene {
    const webhooksOf = (home: string): ChannelWebhooks => {
      const shared = this.#webhooks.get(home) ?? {
        webhooks: new ChannelWebhooks(this.#bot, home),
        users: new Set<string>(),
      };
      if (this.#scenes.has(id)) this.#webhooks.set(home, shared);
      shared.users.add(id);
      return shared.webhooks;
    };
    const scene = new Scene(this.#bot, id, { webhooksOf, leave: () => this.remove(id) });
    this.#scenes.set(id, scene);
    return scene;
  }
}
