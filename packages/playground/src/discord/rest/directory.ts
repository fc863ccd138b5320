import { PermissionFlagsBits } from 'discord.js';
import { z } from 'zod';
import { gatewayUrl } from '../gateway.ts';
import { setRole } from '../guilds.ts';
import { applicationPayload, channelPayload, guildPayload, memberPayload, rolePayload } from '../payloads.ts';
import { guildsOfBot, permissionsInGuild, visibleChannel } from '../permissions.ts';
import { parse, refuse } from '../refusal.ts';
import { snowflake } from '../rules/text.ts';
import { dmWith, type GuildState } from '../world.ts';
import type { Call, Route } from './route.ts';

const page = z.object({ limit: z.coerce.number().int().min(1).max(200).default(200), after: snowflake.default('0') });

const READS: Record<string, Route['handle']> = {
  '/gateway/bot': ({ world }) => ({
    url: gatewayUrl(world),
    shards: world.options.shards ?? 1,
    session_start_limit: { total: 1000, remaining: 1000, reset_after: 86_400_000, max_concurrency: 16 },
  }),
  '/applications/@me': ({ world }) => applicationPayload(world),
  '/users/@me': ({ world }) => world.bot,
  '/users/@me/guilds': listGuilds,
  '/users/:user': ({ world, param }) => world.users.get(param('user')) ?? refuse('unknownUser'),
  '/channels/:channel': ({ world, param }) => channelPayload(world, visibleChannel(world, param('channel'))),
  '/guilds/:guild': (call) => guildPayload(call.world, guildOf(call)),
  '/guilds/:guild/roles': (call) => [...guildOf(call).roles.values()].map(rolePayload),
  '/guilds/:guild/channels': (call) =>
    [...guildOf(call).channels].filter(({ parent }) => !parent).map((channel) => channelPayload(call.world, channel)),
  '/guilds/:guild/members/:user': (call) =>
    memberPayload(guildOf(call).members.get(call.param('user')) ?? refuse('unknownMember')),
};

/** Looking up the application, users, guilds and channels. */
export const directoryRoutes: Route[] = [
  ...Object.entries(READS).map(([pattern, handle]): Route => ({ method: 'GET', pattern, handle })),
  { method: 'POST', pattern: '/users/@me/channels', handle: openDm },
  { method: 'PUT', pattern: '/guilds/:guild/members/:user/roles/:role', handle: (call) => assignRole(call, true) },
  { method: 'DELETE', pattern: '/guilds/:guild/members/:user/roles/:role', handle: (call) => assignRole(call, false) },
];

function listGuilds({ world, query }: Call): object[] {
  const { limit, after } = parse(page, query);
  return guildsOfBot(world)
    .filter(({ id }) => BigInt(id) > BigInt(after))
    .slice(0, limit)
    .map((guild) => {
      const permissions = String(permissionsInGuild(guild, world.bot.id));
      return { id: guild.id, name: guild.name, icon: null, owner: false, features: [], permissions };
    });
}

function openDm({ world, body }: Call): object {
  const { recipient_id } = parse(z.object({ recipient_id: snowflake }), body);
  return channelPayload(world, dmWith(world, world.users.get(recipient_id) ?? refuse('unknownUser')));
}

function assignRole(call: Call, held: boolean): void {
  const { world, param } = call;
  const guild = guildOf(call);
  const member = guild.members.get(param('user')) ?? refuse('unknownMember');
  const role = guild.roles.get(param('role')) ?? refuse('unknownRole');
  if (!(permissionsInGuild(guild, world.bot.id) & PermissionFlagsBits.ManageRoles)) {
    refuse('missingPermissions', 'ManageRoles');
  }
  setRole(world, guild, member, role.id, held);
}

function guildOf({ world, param }: Call): GuildState {
  const guild = world.guilds.get(param('guild'));
  return guild?.members.has(world.bot.id) ? guild : refuse('unknownGuild');
}
