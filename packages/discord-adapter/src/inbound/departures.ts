import type { Bot } from '../bot.ts';
import type { Memo } from '../memo.ts';
import type { Tables } from '../tables.ts';

export async function dropChat({ engine }: Bot, tables: Tables, id: string): Promise<void> {
  tables.remove(id);
  await engine.delete(id);
  // A reply that was cut short has had its last word by now, which may have opened the table again.
  tables.remove(id);
}

/** A channel's threads go with it. */
export async function dropChannel(bot: Bot, tables: Tables, channelId: string, serverId?: string): Promise<void> {
  if (serverId === undefined) return;
  for (const id of await bot.engine.chats(serverId)) {
    const isGone = id === channelId || (await bot.engine.memos.read<Memo>(id))?.parent === channelId;
    if (isGone) await dropChat(bot, tables, id);
  }
}

/** Deletes the chats that this bot played in a server. */
export async function dropServer(bot: Bot, tables: Tables, serverId: string): Promise<void> {
  for (const id of await bot.engine.chats(serverId)) {
    const memo = await bot.engine.memos.read<Memo>(id);
    if (memo?.bot && memo.bot === bot.client.user?.id) await dropChat(bot, tables, id);
  }
}
