import { type APIWebhook, ChannelType } from 'discord.js';
import { z } from 'zod';
import type { Message } from '../driver.ts';
import { createThread, createWebhook, deleteWebhook, keepAvatar, webhooksChanged } from '../guilds.ts';
import { USER_MENTIONS } from '../mentions.ts';
import { createMessage, deleteMessages, sentThrough } from '../messages.ts';
import { messagePayload } from '../payloads.ts';
import { need, visibleChannel } from '../permissions.ts';
import { parse, refuse } from '../refusal.ts';
import { customIds } from '../rules/components.ts';
import { contentsOf, messageBody } from '../rules/message.ts';
import { filled, webUrl } from '../rules/text.ts';
import type { ChannelState, World } from '../world.ts';
import { applyEdit, type Call, type Route } from './route.ts';

const name = filled(80).refine((value) => !/clyde|discord/i.test(value), 'Cannot contain "clyde" or "discord".');
const settings = z.object({
  name,
  avatar: z
    .string()
    .regex(/^data:image\/(png|jpe?g|gif|webp);base64,./, 'Invalid image data.')
    .nullish(),
});
const execution = messageBody.extend({
  username: name.nullish(),
  avatar_url: webUrl.nullish(),
  thread_name: filled(100).nullish(),
});

const MESSAGE = '/webhooks/:webhook/:token/messages/:message';

export const webhookRoutes: Route[] = [
  { method: 'GET', pattern: '/channels/:channel/webhooks', handle: (call) => [...managedChannel(call).webhooks] },
  { method: 'POST', pattern: '/channels/:channel/webhooks', handle: create },
  ...['/webhooks/:webhook', '/webhooks/:webhook/:token'].flatMap((pattern): Route[] => [
    { method: 'GET', pattern, handle: (call) => authorise(call)[1] },
    { method: 'PATCH', pattern, handle: change },
    { method: 'DELETE', pattern, handle: (call) => deleteWebhook(call.world, ...authorise(call)) },
  ]),
  { method: 'POST', pattern: '/webhooks/:webhook/:token', bucket: 'webhooks', handle: execute },
  {
    method: 'GET',
    pattern: MESSAGE,
    bucket: 'webhooks',
    handle: (call) => messagePayload(call.world, locate(call)[1]),
  },
  { method: 'PATCH', pattern: MESSAGE, bucket: 'webhooks', handle: edit },
  { method: 'DELETE', pattern: MESSAGE, bucket: 'webhooks', handle: remove },
];

function create(call: Call): APIWebhook {
  const { world } = call;
  const channel = managedChannel(call);
  const body = parse(settings, call.body);
  if (channel.webhooks.size >= 15) refuse('tooManyWebhooks');
  const avatar = body.avatar ? keepAvatar(world, body.avatar) : null;
  return createWebhook(world, channel, { name: body.name, avatar, application_id: world.bot.id, user: world.bot });
}

function change(call: Call): APIWebhook {
  const [channel, webhook] = authorise(call);
  const body = parse(settings.partial(), call.body);
  webhook.name = body.name ?? webhook.name;
  if (body.avatar !== undefined) webhook.avatar = body.avatar && keepAvatar(call.world, body.avatar);
  const { channel_id: to } = parse(z.object({ channel_id: z.string().optional() }), call.body);
  if (to) {
    const target = call.world.channels.get(to) ?? refuse('unknownChannel');
    channel.webhooks.delete(webhook);
    target.webhooks.add(webhook);
    webhook.channel_id = to;
  }
  webhooksChanged(call.world, channel);
  return webhook;
}

function execute(call: Call): object | undefined {
  const { world, query } = call;
  const [home, webhook] = authorise(call);
  const body = parse(execution, call.body);
  if (!webhook.application_id && customIds(body.components ?? []).length > 0) {
    refuse('invalidBody', 'components: Only a webhook that an application owns can send interactive components.');
  }
  const isForum = home.type === ChannelType.GuildForum;
  if (body.thread_name && !isForum) refuse('threadNameOutsideForum');
  if (body.thread_name && query.thread_id) refuse('forumNeedsOne');
  if (isForum && !body.thread_name && !query.thread_id) refuse('forumNeedsThread');
  const contents = contentsOf(world, body, call.uploads);
  const channel = body.thread_name
    ? createThread(world, home, body.thread_name)
    : destination(world, home, query.thread_id);
  const sender = sentThrough(webhook, body.username, body.avatar_url && keepAvatar(world, body.avatar_url));
  const message = createMessage(world, channel, { ...contents, ...sender }, body.allowed_mentions ?? USER_MENTIONS);
  return query.wait === 'true' ? messagePayload(world, message, false) : undefined;
}

function edit(call: Call): object {
  const [channel, message] = locate(call);
  if (channel.archived) refuse('archived');
  return messagePayload(call.world, applyEdit(call, channel, message, USER_MENTIONS), false);
}

function remove(call: Call): void {
  const [channel, message] = locate(call);
  deleteMessages(call.world, channel, [message]);
}

function managedChannel({ world, param }: Call, id = param('channel')): ChannelState {
  const channel = visibleChannel(world, id);
  if (!channel.guild || channel.parent) refuse('wrongChannelType');
  need(world, channel, 'ManageWebhooks');
  return channel;
}

/** A webhook's token works whatever the bot's permissions are. */
function authorise(call: Call): [ChannelState, APIWebhook] {
  const { world, param } = call;
  const webhook = world.webhooks.get(param('webhook')) ?? refuse('unknownWebhook');
  const channel = world.channels.get(webhook.channel_id ?? '') ?? refuse('unknownChannel');
  if (!param('token')) return [managedChannel(call, channel.id), webhook];
  if (param('token') !== webhook.token) refuse('invalidToken');
  return [channel, webhook];
}

function destination(world: World, home: ChannelState, threadId: string | undefined): ChannelState {
  if (!threadId) return home;
  const thread = world.channels.get(threadId);
  return thread?.parent === home ? thread : refuse('unknownChannel');
}

function locate(call: Call): [ChannelState, Message] {
  const [home, webhook] = authorise(call);
  const channel = destination(call.world, home, call.query.thread_id);
  const message = channel.messages.get(call.param('message'));
  return message?.webhook_id === webhook.id ? [channel, message] : refuse('unknownMessage');
}
