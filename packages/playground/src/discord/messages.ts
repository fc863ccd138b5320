import { type APIAttachment, type APIUser, type APIWebhook, GatewayIntentBits, MessageType } from 'discord.js';
import type { Message } from './driver.ts';
import { setArchived } from './guilds.ts';
import { type Allowed, withMentions } from './mentions.ts';
import { memberPayload, messagePayload, timeOf } from './payloads.ts';
import { may } from './permissions.ts';
import { announce, type ChannelState, type World } from './world.ts';

export interface Upload {
  name: string;
  data: Uint8Array<ArrayBuffer>;
  contentType: string;
}

export function attach(world: World, { name, data, contentType }: Upload): APIAttachment {
  const id = world.nextId();
  const url = `${world.origin}/attachments/${id}/${encodeURIComponent(name)}`;
  world.files.set(url, { data, contentType });
  return { id, filename: name, size: data.length, content_type: contentType, url, proxy_url: url };
}

export function replyingTo(target: Message): Partial<Message> {
  const { id, channel_id, guild_id } = target;
  const { pings: _pings, referenced_message: _earlier, ...referenced } = target;
  return {
    type: MessageType.Reply,
    message_reference: { type: 0, message_id: id, channel_id, guild_id },
    referenced_message: referenced,
  };
}

export function sentThrough(
  webhook: APIWebhook,
  username?: string | null,
  avatar?: string | null,
): Pick<Message, 'author' | 'webhook_id' | 'application_id'> {
  const face = { username: username ?? webhook.name ?? '', avatar: avatar ?? webhook.avatar };
  return {
    author: { id: webhook.id, ...face, global_name: null, discriminator: '0000', bot: true },
    webhook_id: webhook.id,
    application_id: webhook.application_id ?? undefined,
  };
}

export function createMessage(
  world: World,
  channel: ChannelState,
  fields: Partial<Message> & { author: APIUser },
  allowed: Allowed,
): Message {
  const id = world.nextId();
  const blank: Omit<Message, 'author'> = {
    id,
    type: MessageType.Default,
    channel_id: channel.id,
    guild_id: channel.guild?.id,
    timestamp: timeOf(id),
    edited_timestamp: null,
    content: '',
    embeds: [],
    components: [],
    attachments: [],
    reactions: [],
    mentions: [],
    mention_roles: [],
    mention_everyone: false,
    pings: [],
    pinned: false,
    tts: false,
  };
  const message = withMentions(world, { ...blank, ...fields }, allowed);
  if (channel.archived) setArchived(world, channel, false);
  if (!message.visibleTo) channel.lastMessageId = id;
  if (message.author === world.bot) channel.typingUntil = undefined;
  world.homes.set(id, channel);
  deliver(world, channel, 'MESSAGE_CREATE', message);
  return store(world, channel, 'create', message);
}

/** Without `allowed` the text is unchanged, so its mentions stand. */
export function editMessage(world: World, channel: ChannelState, edited: Message, allowed?: Allowed): Message {
  // Discord counts microseconds, so no two edits of a message have the same time.
  const at = Math.max(Date.now(), Date.parse(edited.edited_timestamp ?? edited.timestamp) + 1);
  const stamped = { ...edited, edited_timestamp: new Date(at).toISOString() };
  const message = allowed ? withMentions(world, stamped, allowed) : stamped;
  deliver(world, channel, 'MESSAGE_UPDATE', message);
  return store(world, channel, 'edit', message);
}

export function deleteMessages(world: World, channel: ChannelState, messages: Message[]): void {
  const ids = messages.filter(({ visibleTo }) => !visibleTo).map(({ id }) => id);
  if (ids.length > 1) tellBot(world, channel, 'MESSAGE_DELETE_BULK', { ids });
  if (ids.length === 1) tellBot(world, channel, 'MESSAGE_DELETE', { id: ids[0] });
  for (const message of messages) {
    channel.messages.delete(message.id);
    world.homes.delete(message.id);
    announce(world, { type: 'message', action: 'delete', channelId: channel.id, message });
  }
}

/** Adds or removes the bot's own reaction. */
export function setReaction(world: World, channel: ChannelState, message: Message, text: string, on: boolean): void {
  const [name = text, id = null] = text.split(':');
  const emoji = { name, id };
  const before = message.reactions ?? [];
  const others = before.filter((reaction) => reaction.emoji.name !== name);
  if (on === others.length < before.length) return;
  const added = {
    emoji,
    count: 1,
    count_details: { normal: 1, burst: 0 },
    me: true,
    me_burst: false,
    burst_colors: [],
  };
  const event = { message_id: message.id, user_id: world.bot.id, emoji, burst: false, type: 0 };
  const intent = channel.guild ? GatewayIntentBits.GuildMessageReactions : GatewayIntentBits.DirectMessageReactions;
  tellBot(world, channel, on ? 'MESSAGE_REACTION_ADD' : 'MESSAGE_REACTION_REMOVE', event, intent);
  store(world, channel, 'react', { ...message, reactions: on ? [...others, added] : others });
}

export function deliver(world: World, channel: ChannelState, name: string, message: Message): void {
  if (!may(world, channel, 'ViewChannel')) return;
  // Discord sends an ephemeral message as if it were a DM.
  const guild = message.visibleTo ? undefined : channel.guild;
  const memberOf = ({ id }: APIUser): object | undefined => {
    const member = guild?.members.get(id);
    return member && { ...memberPayload(member), user: undefined };
  };
  const extras = {
    guild_id: guild?.id,
    channel_type: channel.type,
    member: memberOf(message.author),
    mentions: message.mentions.map((user) => ({ ...user, member: memberOf(user) })),
  };
  world.dispatch({
    name,
    guild: channel.guild,
    intent: guild ? GatewayIntentBits.GuildMessages : GatewayIntentBits.DirectMessages,
    data: { ...messagePayload(world, message, false), ...extras },
    withoutContent: { ...messagePayload(world, message, true), ...extras },
  });
}

function tellBot(
  world: World,
  channel: ChannelState,
  name: string,
  fields: object,
  intent = channel.guild ? GatewayIntentBits.GuildMessages : GatewayIntentBits.DirectMessages,
): void {
  const { id, guild } = channel;
  const data = { ...fields, channel_id: id, guild_id: guild?.id };
  if (may(world, channel, 'ViewChannel')) world.dispatch({ name, guild, intent, data });
}

function store(world: World, channel: ChannelState, action: 'create' | 'edit' | 'react', message: Message): Message {
  channel.messages.set(message.id, message);
  announce(world, { type: 'message', action, channelId: channel.id, message });
  return message;
}
