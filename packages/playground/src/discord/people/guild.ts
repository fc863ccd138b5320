import { type APIUser, ChannelType, GatewayIntentBits, type PermissionsString } from 'discord.js';
import type { Guild, MemberOptions, Ref } from '../driver.ts';
import { channelChanged, guildChanged, setRole } from '../guilds.ts';
import { guildCreatePayload, memberPayload, rolePayload } from '../payloads.ts';
import { bitsOf, INVITED } from '../permissions.ts';
import type { Until } from '../until.ts';
import { createChannel, createUser, type GuildState, idOf, type RoleState, type World } from '../world.ts';
import { channelHandle } from './channel.ts';
import { personHandle } from './person.ts';
import { notPossible } from './reach.ts';

/** Kept small, so that what else the bot may do depends on its invite. */
const EVERYONE: PermissionsString[] = ['ViewChannel', 'UseApplicationCommands'];

export function addGuild(world: World, until: Until, name: string, botPermissions = INVITED): Guild {
  const id = world.nextId();
  const guild: GuildState = { id, name, roles: new Map(), members: new Map(), channels: new Set() };
  world.guilds.set(id, guild);
  guild.roles.set(id, { id, name: '@everyone', permissions: bitsOf(EVERYONE) });
  join(world, guild, world.bot, { permissions: botPermissions });
  guildChanged(world, guild, 'GUILD_CREATE', guildCreatePayload(world, guild));

  const assign = (member: Ref, role: Ref, held: boolean): void => {
    const state = guild.members.get(idOf(member)) ?? notPossible(`${name} has no member ${idOf(member)}.`);
    setRole(world, guild, state, roleIn(guild, role), held);
  };
  return {
    id,
    name,
    addChannel(title, options) {
      const type = options?.forum ? ChannelType.GuildForum : ChannelType.GuildText;
      const channel = createChannel(world, { name: title, type, guild });
      channelChanged(world, channel, 'CREATE');
      return channelHandle(world, channel);
    },
    addMember(who, options = {}) {
      const user = typeof who === 'string' ? createUser(world, who, options.bot) : world.users.get(who.id);
      if (!user) notPossible('That user belongs to another Discord.');
      const member = join(world, guild, user, options);
      guildChanged(world, guild, 'GUILD_MEMBER_ADD', { ...member, guild_id: id }, GatewayIntentBits.GuildMembers);
      return personHandle(world, until, user);
    },
    addRole(title, permissions = []) {
      return { id: addRole(world, guild, title, permissions).id, name: title };
    },
    giveRole: (member, role) => assign(member, role, true),
    takeRole: (member, role) => assign(member, role, false),
    setAvailable(available) {
      guild.unavailable = !available;
      if (available) guildChanged(world, guild, 'GUILD_CREATE', guildCreatePayload(world, guild));
      else guildChanged(world, guild, 'GUILD_DELETE', { id, unavailable: true });
    },
    removeBot() {
      guildChanged(world, guild, 'GUILD_DELETE', { id });
      guild.members.delete(world.bot.id);
    },
  };
}

function join(
  world: World,
  guild: GuildState,
  user: APIUser,
  { nick, roles = [], permissions }: MemberOptions,
): object {
  const own = permissions ? [addRole(world, guild, user.username, permissions)] : [];
  const member = { user, nick, roles: new Set([...roles, ...own].map((role) => roleIn(guild, role))) };
  guild.members.set(user.id, member);
  return memberPayload(member);
}

function addRole(world: World, guild: GuildState, name: string, permissions: PermissionsString[]): RoleState {
  const role = { id: world.nextId(), name, permissions: bitsOf(permissions) };
  guild.roles.set(role.id, role);
  guildChanged(world, guild, 'GUILD_ROLE_CREATE', { guild_id: guild.id, role: rolePayload(role) });
  return role;
}

function roleIn(guild: GuildState, role: Ref): string {
  return guild.roles.get(idOf(role))?.id ?? notPossible(`${guild.name} has no role ${idOf(role)}.`);
}
