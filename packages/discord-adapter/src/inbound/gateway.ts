import {
  GatewayDispatchEvents as Dispatch,
  type GatewayChannelDeleteDispatchData,
  type GatewayGuildCreateDispatchData,
  type GatewayGuildDeleteDispatchData,
  type GatewayMessageDeleteBulkDispatchData,
  type GatewayMessageDeleteDispatchData,
  type GatewayReadyDispatchData,
  type GatewayThreadDeleteDispatchData,
} from 'discord.js';
import type { Bot } from '../bot.ts';
import type { Listeners } from '../listen.ts';
import type { Scene } from '../scene.ts';
import type { Scenes } from '../scenes.ts';
import { hearDeletions, hearEdit } from './corrections.ts';
import { dropChannel, dropServer, dropThread } from './departures.ts';
import { hearMessage } from './messages.ts';
import { type Incoming, isOwn } from './reading.ts';
import type { Sweeper } from './sweep.ts';

type Where = { channel_id: string; guild_id?: string };

/**
 * Listeners for the gateway's own events. discord.js's depend on the host's caches and partials, and would miss
 * the first DM, or the deletion of a message from before a restart.
 */
export function gatewayListeners(bot: Bot, scenes: Scenes, sweeper: Sweeper): Listeners {
  const inScene = (where: Where, hear: (scene: Scene) => unknown): Promise<void> =>
    bot.work.run(
      'hear a message',
      async () => {
        const scene = await scenes.find(where.channel_id, where.guild_id);
        if (scene) hear(scene);
      },
      where.channel_id,
    );
  const inOrder = (where: Where, hear: (scene: Scene) => unknown): Promise<void> =>
    inScene(where, (scene) => scene.hearing('hear a message', () => hear(scene)));

  return {
    [Dispatch.Ready]: (data: GatewayReadyDispatchData, shardId: number) => sweeper.hearSession(data, shardId),
    [Dispatch.GuildCreate]: ({ id }: GatewayGuildCreateDispatchData) => sweeper.hearServer(id),
    [Dispatch.MessageCreate]: (message: Incoming) =>
      inScene(message, (scene) => {
        if (message.webhook_id && isOwn(bot, message)) scene.poster.hearEcho(message);
        scene.hearing('hear a message', () => hearMessage(scene, message));
      }),
    [Dispatch.MessageUpdate]: (message: Incoming) =>
      message.edited_timestamp && inOrder(message, (scene) => hearEdit(scene, message)),
    [Dispatch.MessageDelete]: (data: GatewayMessageDeleteDispatchData) =>
      inOrder(data, (scene) => hearDeletions(scene, [data.id])),
    [Dispatch.MessageDeleteBulk]: (data: GatewayMessageDeleteBulkDispatchData) =>
      inOrder(data, (scene) => hearDeletions(scene, data.ids)),
    [Dispatch.ChannelDelete]: ({ id, guild_id }: GatewayChannelDeleteDispatchData) =>
      bot.work.run('delete a chat', () => dropChannel(bot, scenes, id, guild_id), id),
    [Dispatch.ThreadDelete]: ({ id, guild_id }: GatewayThreadDeleteDispatchData) =>
      bot.work.run('delete a chat', () => dropThread(bot, scenes, id, guild_id), id),
    [Dispatch.GuildDelete]: ({ id, unavailable }: GatewayGuildDeleteDispatchData) =>
      unavailable || bot.work.run("delete a server's chats", () => dropServer(bot, scenes, id)),
  };
}
