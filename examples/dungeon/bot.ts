// The bot's side of the dungeon. It needs Manage Roles, and its own role must rank above the one named Champion.

import { Client } from 'discord.js';
import { claude, createEngine } from 'stageflag';
import { attach, intents, partials } from 'stageflag/discord';
import dungeon from './scenario.ts';

const client = new Client({ intents, partials });

const engine = await createEngine({
  scenarios: [dungeon],
  model: claude(),
  host: {
    async grantChampionRole(serverId, memberId) {
      if (!serverId) throw new Error('Roles exist only on a server.');
      const server = await client.guilds.fetch(serverId);
      const role = server.roles.cache.find(({ name }) => name === 'Champion');
      if (!role) throw new Error(`${server.name} has no role named Champion.`);
      await server.members.addRole({ user: memberId, role, reason: 'Cleared the Salt Crypt' });
    },
  },
});
attach(client, engine);
await client.login(process.env.DISCORD_TOKEN);
