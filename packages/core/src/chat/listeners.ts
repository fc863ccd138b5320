import type { Logger } from '../logger.ts';
import type { ChatEvent } from '../state/events.ts';
import type { Chat } from './chat.ts';

type Listener = (event: ChatEvent, chat: Chat) => unknown;

export type Listeners = {
  /** Listens to one chat, or with no `id` to all. Returns the way to stop. */
  add(id: string | undefined, listener: Listener): () => void;
  tell(chat: Chat, event: ChatEvent): void;
};

/** Kept apart from the chats, which come and go from memory. A listener's error never reaches a turn. */
export function listeners(logger: Logger): Listeners {
  const byChat = new Map<string | undefined, Listener[]>();
  return {
    add(id: string | undefined, listener: Listener): () => void {
      // A new function, so that one listener can be added twice and removed once.
      const added: Listener = (event, chat) => listener(event, chat);
      byChat.set(id, [...(byChat.get(id) ?? []), added]);
      return () => {
        const rest = byChat.get(id)?.filter((other) => other !== added) ?? [];
        if (rest.length > 0) byChat.set(id, rest);
        else byChat.delete(id);
      };
    },
    tell(chat: Chat, event: ChatEvent): void {
      const report = (err: unknown): void => logger.error({ chat: chat.id, err }, 'A subscriber threw.');
      for (const listener of [...(byChat.get(undefined) ?? []), ...(byChat.get(chat.id) ?? [])]) {
        try {
          const result = listener(event, chat);
          if (result instanceof Promise) result.catch(report);
        } catch (error) {
          report(error);
        }
      }
    },
  };
}
