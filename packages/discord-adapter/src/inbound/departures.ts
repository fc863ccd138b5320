import { RESTJSONErrorCodes as Codes, Routes } from 'discord.js';
import type { Bot } from '../bot.ts';
import { ignoring, isRefusal } from '../errors.ts';
import type { Memo } from '../memo.ts';
import { withRetries } from '../requests.ts';
import type { Scenes } from '../scenes.ts';

export async function dropChat({ engine }: Bot, scenes: Scenes, id: string): Promise<void> {
  scenes.remove(id);
  await engine.delete(id);
  // A reply that was cut short has had its last word by now, which may have opened the scene again.
  scenes.remove(id);
}

export async function dropThread(bot: Bot, scenes: Scenes, threadId: string, serverId?: string): Promise<void> {
  if ((await bot.engine.chats(serverId)).includes(threadId)) await dropChat(bot, scenes, threadId);
}

/** A channel's threads go with it. */
export async function dropChannel(bot: Bot, scenes: Scenes, channelId: string, serverId?: string): Promise<void> {
  if (serverId === undefined) return;
  for (const id of await bot.engine.chats(serverId)) {
    const isGone = id === channelId || (await bot.engine.memos.read<Memo>(id))?.parent === channelId;
    if (isGone) await dropChat(bot, scenes, id);
  }
}

/** Deletes the chats that this bot played in a server. */
export async function dropServer(bot: Bot, scenes: Scenes, serverId: string): Promise<void> {
  for (const id of await bot.engine.chats(serverId)) {
    const memo = await bot.engine.memos.read<Memo>(id);
    if (memo?.bot && memo.bot === bot.client.user?.id) await dropChat(bot, scenes, id);
  }
  scenes.lostTouch(serverId);
}

/** For a server that the gateway did not list. Only Discord's own word that it is unknown deletes anything. */
export async function dropServerIfLeft(bot: Bot, scenes: Scenes, serverId: string): Promise<void> {
  await withRetries(bot, () => bot.client.rest.get(Routes.guild(serverId))).catch((error) =>
    isRefusal(error, Codes.UnknownGuild) ? dropServer(bot, scenes, serverId) : ignoring()(error),
  );
}
