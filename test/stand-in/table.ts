import { once } from 'node:events';
import { openTable } from '../support/discord.ts';

/** A table without the OpenAPI check, so that each refusal is the stand-in's own. */
export async function openBareTable(options = {}, clientOptions = {}) {
  const table = await openTable({ inspect: undefined, ...options }, clientOptions);
  const { client, channel } = table;
  return {
    ...table,
    /** The channel as the bot has it. */
    room: client.channels.cache.get(channel.id),
    next: async (event) => (await once(client, event))[0],
  };
}

export const button = (id, fields = {}) => ({ type: 2, style: 1, label: id.slice(0, 20), custom_id: id, ...fields });
export const row = (...components) => ({ type: 1, components });
export const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
