import {
  type APIApplicationCommand,
  type APIUser,
  ApplicationCommandType,
  InteractionContextType,
  InteractionType,
  PermissionFlagsBits,
  ApplicationCommandOptionType as Type,
} from 'discord.js';
import type { CommandOptions, Forced, Ref } from '../driver.ts';
import { channelPayload, memberPayload, rolePayload } from '../payloads.ts';
import { permissionsIn } from '../permissions.ts';
import { isBranch, type Option } from '../rules/command.ts';
import { type ChannelState, idOf, type World } from '../world.ts';
import type { Use } from './interaction.ts';
import { notPossible, reachChannel } from './reach.ts';

interface Typed extends Forced {
  channel: Ref;
  name: string;
  options: CommandOptions;
  focused?: string;
}

type Value = string | number | boolean;
type Resolved = Partial<Record<'users' | 'members' | 'roles' | 'channels', Record<string, object>>>;

export function commandsIn(world: World, guildId: string | undefined): APIApplicationCommand[] {
  return [guildId ?? '', 'global'].flatMap((scope) => world.commands.get(scope)?.list ?? []);
}

export function useCommand(world: World, user: APIUser, typed: Typed): Use {
  const channel = reachChannel(world, user, typed.channel);
  const [name = '', ...path] = typed.name.replace(/^\//, '').trim().split(/\s+/);
  const type = ApplicationCommandType.ChatInput;
  const command = commandsIn(world, channel.guild?.id).find((it) => it.name === name && it.type === type);
  if (!typed.force) {
    if (!command) notPossible(`There is no command /${name}.`);
    if (!isUsable(world, command, channel, user)) notPossible(`${user.username} may not use /${name} here.`);
  }
  const resolved: Resolved = {};
  const descend = (declared: Option[], [next, ...rest]: string[]): object[] => {
    const branch = declared.find((option) => isBranch(option) && option.name === next);
    if (!typed.force && !branch && (next || declared.some(isBranch))) {
      const known = declared.filter(isBranch).map((option) => option.name);
      notPossible(`/${typed.name} is not a command.${known.length > 0 ? ` Choose from: ${known.join(', ')}.` : ''}`);
    }
    if (!next) return fillOptions(declared, typed, (kind, id) => resolve(world, channel, resolved, kind, id));
    const kind = rest.length > 0 ? Type.SubcommandGroup : Type.Subcommand;
    return [{ name: next, type: kind, options: descend(branch?.options ?? [], rest) }];
  };
  const options = descend(command?.options ?? [], path);
  const data = { id: command?.id ?? world.nextId(), name, type, guild_id: command?.guild_id, options, resolved };
  return { type: InteractionType.ApplicationCommand, channel, commandName: [name, ...path].join(' '), data };
}

function isUsable(world: World, command: APIApplicationCommand, channel: ChannelState, user: APIUser): boolean {
  const context = channel.guild ? InteractionContextType.Guild : InteractionContextType.BotDM;
  if (command.contexts && !command.contexts.includes(context)) return false;
  if (!channel.guild) return command.dm_permission !== false;
  if (command.default_member_permissions === null) return true;
  const needed = BigInt(command.default_member_permissions) || PermissionFlagsBits.Administrator;
  return (permissionsIn(world, channel, user.id) & needed) === needed;
}

function fillOptions(declared: Option[], typed: Typed, mention: (type: Type, text: string) => string): object[] {
  const { name, options, focused, force } = typed;
  const missing = declared.find((option) => option.required && !(option.name in options));
  if (missing && !force && !focused) notPossible(`/${name} needs the option "${missing.name}".`);
  return Object.entries(options).map(([key, given]) => {
    const option = declared.find((it) => it.name === key);
    if (!option && !force) notPossible(`/${name} has no option "${key}".`);
    const type = option?.type ?? Type.String;
    const text = typeof given === 'object' ? idOf(given) : String(given);
    if (key === focused) {
      if (!option?.autocomplete && !force) notPossible(`/${name}: "${key}" has no autocomplete.`);
      return { name: key, type, value: text, focused: true };
    }
    if (type >= Type.User && type <= Type.Mentionable) return { name: key, type, value: mention(type, text) };
    const value = convert(type, text);
    const problem = option && !force && problemWith(option, value);
    return problem ? notPossible(`/${name}: "${key}" ${problem}.`) : { name: key, type, value };
  });
}

function convert(type: Type, text: string): Value {
  if (type === Type.Boolean && /^(true|false)$/i.test(text)) return text.toLowerCase() === 'true';
  const isNumeric = (type === Type.Integer || type === Type.Number) && text.trim() && Number.isFinite(Number(text));
  return isNumeric ? Number(text) : text;
}

function problemWith(option: Option, value: Value): string | undefined {
  const { type, choices } = option;
  if (type === Type.Attachment) return 'takes a file, which the local Discord cannot send';
  if (type === Type.Boolean) return typeof value === 'boolean' ? undefined : 'must be true or false';
  if (type === Type.Integer && !Number.isSafeInteger(value)) return 'must be a whole number';
  if (type === Type.Number && typeof value !== 'number') return 'must be a number';
  if (choices && !choices.some((choice) => choice.value === value)) {
    return `must be one of ${choices.map((choice) => choice.value).join(', ')}`;
  }
  const [size, min, max, unit] =
    typeof value === 'string'
      ? [value.length, option.min_length ?? 1, option.max_length ?? 6000, ' in length']
      : [Number(value), option.min_value ?? -Infinity, option.max_value ?? Infinity, ''];
  if (size < min) return `must be at least ${min}${unit}`;
  return size > max ? `must be at most ${max}${unit}` : undefined;
}

/** Finds a user, role or channel by id, mention or name, and adds it to `resolved`. */
function resolve(world: World, channel: ChannelState, resolved: Resolved, type: Type, text: string): string {
  const key = text.replace(/^<?[@#][!&]?|>$/g, '');
  const { guild } = channel;
  const add = (kind: keyof Resolved, id: string, payload: object): string => {
    resolved[kind] = { ...resolved[kind], [id]: payload };
    return id;
  };
  const named = <T extends { id: string; name: string }>(all: Iterable<T> = []): T | undefined =>
    [...all].find(({ id, name }) => id === key || name === key);
  const user = world.users.get(key) ?? [...world.users.values()].find(({ username }) => username === key);
  if (user && (type === Type.User || type === Type.Mentionable)) {
    const member = guild?.members.get(user.id);
    const permissions = String(permissionsIn(world, channel, user.id));
    if (member) add('members', user.id, { ...memberPayload(member), user: undefined, permissions });
    return add('users', user.id, user);
  }
  const role = (type === Type.Role || type === Type.Mentionable) && named(guild?.roles.values());
  if (role) return add('roles', role.id, rolePayload(role));
  const place = type === Type.Channel && named(guild?.channels);
  if (place) return add('channels', place.id, channelPayload(world, place));
  return notPossible(`"${text}" is no ${Type[type]?.toLowerCase()} here.`);
}
