import { randomUUID } from 'node:crypto';
import {
  type APIApplicationCommand,
  type APIUser,
  type APIWebhook,
  ChannelType,
  type GatewayIntentBits,
  type InteractionType,
  SnowflakeUtil,
} from 'discord.js';
import type { Change, DiscordOptions } from './discord.ts';
import type { Interaction, Message, Ref } from './driver.ts';

export interface RoleState {
  id: string;
  name: string;
  permissions: bigint;
}

export interface MemberState {
  user: APIUser;
  nick: string | undefined;
  roles: Set<string>;
}

export interface GuildState {
  unavailable?: boolean;
  id: string;
  name: string;
  /** The role with the guild's own id is everyone's. */
  roles: Map<string, RoleState>;
  members: Map<string, MemberState>;
  channels: Set<ChannelState>;
}

export interface ChannelState {
  id: string;
  name: string;
  type: ChannelType.GuildText | ChannelType.GuildForum | ChannelType.PublicThread | ChannelType.DM;
  guild?: GuildState;
  parent?: ChannelState;
  recipient?: APIUser;
  archived?: boolean;
  /** The permissions that an overwrite takes from the bot. */
  denied: bigint;
  /** In order of id. */
  messages: Map<string, Message>;
  webhooks: Set<APIWebhook>;
  lastMessageId?: string;
  typingUntil?: number;
}

export interface InteractionState {
  id: string;
  token: string;
  type: InteractionType;
  user: APIUser;
  channel: ChannelState;
  /** With its subcommand. */
  commandName?: string;
  /** The message whose component was used. */
  sourceId?: string;
  originalId?: string;
  messageIds: Set<string>;
  acknowledgeBy: number;
  expiresAt: number;
  acknowledgement?: Interaction['acknowledgement'];
  choices?: Interaction['choices'];
  modal?: Interaction['modal'];
}

export interface GatewayEvent {
  name: string;
  /** Picks the shard; without one, shard 0. */
  guild: GuildState | undefined;
  intent?: GatewayIntentBits;
  data: object;
  /** What a connection without the Message Content intent gets instead. */
  withoutContent?: object;
}

/** Everything that this Discord knows. */
export interface World {
  options: DiscordOptions;
  origin: string;
  token: string;
  bot: APIUser;
  owner: APIUser;
  users: Map<string, APIUser>;
  guilds: Map<string, GuildState>;
  channels: Map<string, ChannelState>;
  /** By the user's id. */
  dms: Map<string, ChannelState>;
  /** By the message's id. */
  homes: Map<string, ChannelState>;
  nonces: Map<string, Message>;
  webhooks: Map<string, APIWebhook>;
  /** By guild id, or `'global'`. */
  commands: Map<string, { list: APIApplicationCommand[]; creates: number }>;
  interactions: Map<string, InteractionState>;
  files: Map<string, { data: Uint8Array<ArrayBuffer>; contentType: string }>;
  avatarUrls: Map<string, string>;
  listeners: Set<(change: Change) => void>;
  nextId(): string;
  dispatch(event: GatewayEvent): void;
}

export function createWorld(options: DiscordOptions, origin: string, dispatch: World['dispatch']): World {
  let last = 0n;
  const nextId = (): string => {
    const now = (BigInt(Date.now()) - SnowflakeUtil.epoch) << 22n;
    last = now > last ? now : last + 1n;
    return String(last);
  };
  const bot = { ...userNamed(nextId(), options.botName ?? 'Stageflag'), global_name: null, bot: true };
  const owner = userNamed(nextId(), 'Owner');
  return {
    options,
    origin,
    token: `local.discord.${randomUUID()}`,
    bot,
    owner,
    users: new Map([bot, owner].map((user) => [user.id, user])),
    guilds: new Map(),
    channels: new Map(),
    dms: new Map(),
    homes: new Map(),
    nonces: new Map(),
    webhooks: new Map(),
    commands: new Map(),
    interactions: new Map(),
    files: new Map(),
    avatarUrls: new Map(),
    listeners: new Set(),
    nextId,
    dispatch,
  };
}

export function createUser(world: World, name: string, bot?: boolean): APIUser {
  const user = { ...userNamed(world.nextId(), name), bot };
  world.users.set(user.id, user);
  return user;
}

function userNamed(id: string, name: string): APIUser {
  return { id, username: name, global_name: name, discriminator: '0', avatar: null };
}

export function idOf(ref: Ref): string {
  return typeof ref === 'string' ? ref : ref.id;
}

export function announce(world: World, change: Change): void {
  for (const listener of world.listeners) listener(change);
}

export function createChannel(
  world: World,
  fields: Omit<ChannelState, 'id' | 'denied' | 'messages' | 'webhooks'>,
): ChannelState {
  const channel: ChannelState = { id: world.nextId(), denied: 0n, messages: new Map(), webhooks: new Set(), ...fields };
  world.channels.set(channel.id, channel);
  channel.guild?.channels.add(channel);
  return channel;
}

export function dmWith(world: World, recipient: APIUser): ChannelState {
  const dm =
    world.dms.get(recipient.id) ?? createChannel(world, { name: recipient.username, type: ChannelType.DM, recipient });
  world.dms.set(recipient.id, dm);
  return dm;
}

export function findMessage(world: World, id: string): Message | undefined {
  return world.homes.get(id)?.messages.get(id);
}
