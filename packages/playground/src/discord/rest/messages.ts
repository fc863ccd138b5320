import { ChannelType, SnowflakeUtil } from 'discord.js';
import { z } from 'zod';
import type { Message } from '../driver.ts';
import { ALL_MENTIONS } from '../mentions.ts';
import { createMessage, deleteMessages, replyingTo, setReaction } from '../messages.ts';
import { messagePayload } from '../payloads.ts';
import { guildsOfBot, may, need, visibleChannel } from '../permissions.ts';
import { parse, refuse } from '../refusal.ts';
import { contentsOf, type MessageBody, messageBody } from '../rules/message.ts';
import { areDistinct, isEmoji, snowflake, text } from '../rules/text.ts';
import { announce, type ChannelState, findMessage, type World } from '../world.ts';
import { applyEdit, type Call, type Route } from './route.ts';

const NONCE_MS = 3 * 60_000;
const TYPING_MS = 10_000;

const newMessage = messageBody.extend({
  nonce: z.union([text(0, 25), z.int()]).nullish(),
  enforce_nonce: z.boolean().nullish(),
  message_reference: z.object({ message_id: snowflake, fail_if_not_exists: z.boolean().nullish() }).nullish(),
});
const page = z.object({
  limit: z.coerce.number().int().min(1).max(100).default(50),
  before: snowflake.optional(),
  after: snowflake.optional(),
});
const bulk = z.object({ messages: z.array(snowflake).min(2).max(100).refine(areDistinct, 'Ids must be unique.') });

const MESSAGES = '/channels/:channel/messages';
const MESSAGE = `${MESSAGES}/:message`;
const REACTION = `${MESSAGE}/reactions/:emoji/:user`;

export const messageRoutes: Route[] = [
  { method: 'GET', pattern: MESSAGES, handle: list },
  { method: 'POST', pattern: MESSAGES, bucket: 'messages', handle: create },
  { method: 'POST', pattern: `${MESSAGES}/bulk-delete`, handle: removeMany },
  { method: 'GET', pattern: MESSAGE, handle: get },
  { method: 'PATCH', pattern: MESSAGE, bucket: 'messages', handle: edit },
  { method: 'DELETE', pattern: MESSAGE, bucket: 'messages', handle: remove },
  { method: 'PUT', pattern: REACTION, bucket: 'reactions', handle: (call) => react(call, true) },
  { method: 'DELETE', pattern: REACTION, bucket: 'reactions', handle: (call) => react(call, false) },
  { method: 'POST', pattern: '/channels/:channel/typing', handle: type },
];

function list({ world, param, query }: Call): object[] {
  const channel = visibleChannel(world, param('channel'));
  const { limit, before, after } = parse(page, query);
  if (!may(world, channel, 'ReadMessageHistory')) return [];
  const all = [...channel.messages.values()].filter(({ visibleTo }) => !visibleTo);
  const found = after
    ? all.filter(({ id }) => BigInt(id) > BigInt(after)).slice(0, limit)
    : all.filter(({ id }) => !before || BigInt(id) < BigInt(before)).slice(-limit);
  return found.reverse().map((message) => messagePayload(world, message));
}

function create(call: Call): object {
  const { world, uploads } = call;
  const channel = writableChannel(call);
  const body = parse(newMessage, call.body);
  needForContents(call, channel, body);
  const earlier = body.enforce_nonce && body.nonce ? world.nonces.get(String(body.nonce)) : undefined;
  if (earlier && Date.now() - SnowflakeUtil.timestampFrom(earlier.id) < NONCE_MS) {
    return messagePayload(world, findMessage(world, earlier.id) ?? earlier);
  }
  const fields = { ...replyFields(world, channel, body.message_reference), ...contentsOf(world, body, uploads) };
  const sent = { ...fields, author: world.bot, nonce: body.nonce ?? undefined };
  const message = createMessage(world, channel, sent, body.allowed_mentions ?? ALL_MENTIONS);
  if (body.nonce) world.nonces.set(String(body.nonce), message);
  return messagePayload(world, message);
}

function replyFields(
  world: World,
  channel: ChannelState,
  reference: z.infer<typeof newMessage>['message_reference'],
): Partial<Message> {
  if (!reference) return {};
  if (!may(world, channel, 'ReadMessageHistory')) refuse('replyNeedsHistory');
  const target = publicMessage(channel, reference.message_id);
  if (target) return replyingTo(target);
  return reference.fail_if_not_exists === false ? {} : refuse('invalidBody', 'message_reference: Unknown message');
}

function get(call: Call): object {
  const [channel, message] = locate(call);
  if (!may(call.world, channel, 'ReadMessageHistory')) refuse('missingAccess');
  return messagePayload(call.world, message);
}

function edit(call: Call): object {
  const [channel, message] = locate(call);
  if (message.author !== call.world.bot) refuse('notTheAuthor');
  if (channel.archived) refuse('archived');
  needForContents(call, channel, parse(messageBody, call.body));
  return messagePayload(call.world, applyEdit(call, channel, message, ALL_MENTIONS));
}

function remove(call: Call): void {
  const [channel, message] = locate(call);
  if (message.author !== call.world.bot) needToModerate(call.world, channel);
  deleteMessages(call.world, channel, [message]);
}

function removeMany({ world, param, body }: Call): void {
  const channel = visibleChannel(world, param('channel'));
  needToModerate(world, channel);
  const found = parse(bulk, body).messages.flatMap((id) => publicMessage(channel, id) ?? []);
  deleteMessages(world, channel, found);
}

function react(call: Call, on: boolean): void {
  const { world, param } = call;
  const [channel, message] = locate(call);
  const emoji = param('emoji');
  if (!isEmoji(emoji) && !/^\w+:\d+$/.test(emoji)) refuse('unknownEmoji');
  if (channel.archived) refuse('archived');
  if (!['@me', world.bot.id].includes(param('user'))) {
    needToModerate(world, channel);
    return;
  }
  if (on) need(world, channel, 'ReadMessageHistory');
  const reactions = message.reactions ?? [];
  if (on && !reactions.some((reaction) => reaction.emoji.name === emoji.split(':')[0])) {
    need(world, channel, 'AddReactions');
    if (reactions.length >= 20) refuse('tooManyReactions');
  }
  setReaction(world, channel, message, emoji, on);
}

function type(call: Call): void {
  const channel = writableChannel(call);
  channel.typingUntil = Date.now() + TYPING_MS;
  announce(call.world, { type: 'typing', channelId: channel.id });
}

function writableChannel({ world, param }: Call): ChannelState {
  const channel = visibleChannel(world, param('channel'));
  const { recipient } = channel;
  if (channel.type === ChannelType.GuildForum) refuse('notTextChannel');
  if (recipient && !guildsOfBot(world).some(({ members }) => members.has(recipient.id))) refuse('noSharedGuild');
  need(world, channel, channel.parent ? 'SendMessagesInThreads' : 'SendMessages');
  return channel;
}

function needForContents({ world, uploads }: Call, channel: ChannelState, body: MessageBody): void {
  if (body.embeds?.length) need(world, channel, 'EmbedLinks');
  if (uploads.length > 0) need(world, channel, 'AttachFiles');
}

function needToModerate(world: World, channel: ChannelState): void {
  if (!channel.guild) refuse('notInDms');
  need(world, channel, 'ManageMessages');
}

function locate({ world, param }: Call): [ChannelState, Message] {
  const channel = visibleChannel(world, param('channel'));
  return [channel, publicMessage(channel, param('message')) ?? refuse('unknownMessage')];
}

/** Only an interaction's token reaches an ephemeral message. */
function publicMessage(channel: ChannelState, id: string): Message | undefined {
  const message = channel.messages.get(id);
  return message?.visibleTo ? undefined : message;
}
