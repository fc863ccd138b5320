import {
  GatewayDispatchEvents as Dispatch,
  type GatewayChannelDeleteDispatchData,
  type GatewayGuildDeleteDispatchData,
  type GatewayMessageDeleteBulkDispatchData,
  type GatewayMessageDeleteDispatchData,
} from 'discord.js';
import type { Bot } from '../bot.ts';
import type { Table } from '../table.ts';
import type { Tables } from '../tables.ts';
import { dropChannel, dropServer } from './departures.ts';
import { hearDeletions, hearEdit, hearMessage, isOwn } from './messages.ts';
import type { Incoming } from './reading.ts';

/**
 * Listeners for the gateway's own events. discord.js's depend on the host's caches and partials, and would miss
 * the first DM, or the deletion of a message from before a restart.
 */
export function gatewayListeners(bot: Bot, tables: Tables): Record<string, (data: never) => unknown> {
  const atTable = (where: { channel_id: string; guild_id?: string }, hear: (table: Table) => unknown): Promise<void> =>
    bot.work.run(
      'hear a message',
      async () => {
        const table = await tables.find(where.channel_id, where.guild_id);
        if (table) hear(table);
      },
      where.channel_id,
    );
  const inOrder = (where: { channel_id: string; guild_id?: string }, hear: (table: Table) => unknown): Promise<void> =>
    atTable(where, (table) => table.hearing('hear a message', () => hear(table)));
  const channelGone = (channel: GatewayChannelDeleteDispatchData): Promise<void> =>
    bot.work.run('delete a chat', () => dropChannel(bot, tables, channel.id, channel.guild_id), channel.id);

  return {
    [Dispatch.MessageCreate]: (message: Incoming) =>
      atTable(message, (table) => {
        if (message.webhook_id && isOwn(bot, message)) table.poster.hearEcho(message);
        table.hearing('hear a message', () => hearMessage(table, message));
      }),
    [Dispatch.MessageUpdate]: (message: Incoming) =>
      message.edited_timestamp && inOrder(message, (table) => hearEdit(table, message)),
    [Dispatch.MessageDelete]: (data: GatewayMessageDeleteDispatchData) =>
      inOrder(data, (table) => hearDeletions(table, [data.id])),
    [Dispatch.MessageDeleteBulk]: (data: GatewayMessageDeleteBulkDispatchData) =>
      inOrder(data, (table) => hearDeletions(table, data.ids)),
    [Dispatch.ChannelDelete]: channelGone,
    [Dispatch.ThreadDelete]: channelGone,
    [Dispatch.GuildDelete]: ({ id, unavailable }: GatewayGuildDeleteDispatchData) =>
      unavailable || bot.work.run("delete a server's chats", () => dropServer(bot, tables, id)),
  };
}
