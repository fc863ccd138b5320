import type { Chat, Entry } from '#core';
import type { Outlet } from './entries.ts';

/** Hands an entry to the host's hook, if it has one for it. A slow or failing hook holds nothing up. */
export function tellHost({ bot, place }: Outlet, chat: Chat, entry: Entry): void {
  const { onAppTrigger, onToolCall } = bot.options;
  const { channel } = place;
  if (!channel) return;
  const report = { id: entry.id, channel, chat };
  const run = (name: string, hook: () => unknown): void => {
    (async (): Promise<unknown> => hook())().catch((err) =>
      bot.engine.logger.error({ chat: chat.id, err }, `${name} threw`),
    );
  };
  if (entry.kind === 'appTrigger' && onAppTrigger) {
    run('onAppTrigger', () => onAppTrigger({ ...report, name: entry.text, arguments: entry.arguments }));
  }
  if (entry.kind === 'call' && onToolCall) {
    const { name, speaker, display, status, text: result } = entry;
    run('onToolCall', () =>
      onToolCall({ ...report, name, arguments: entry.arguments, speaker, display, status, result }),
    );
  }
}
