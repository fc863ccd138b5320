import { InteractionResponseType as Callback, InteractionType, MessageFlags, MessageType } from 'discord.js';
import { z } from 'zod';
import type { Acknowledgement, Message } from '../driver.ts';
import { USER_MENTIONS } from '../mentions.ts';
import { createMessage, deleteMessages } from '../messages.ts';
import { messagePayload } from '../payloads.ts';
import { parse, refuse } from '../refusal.ts';
import { choices } from '../rules/command.ts';
import { modal } from '../rules/components.ts';
import { contentsOf, messageBody } from '../rules/message.ts';
import { announce, type InteractionState, type World } from '../world.ts';
import { applyEdit, type Call, type Route } from './route.ts';

const ACKNOWLEDGEMENTS: Record<number, Acknowledgement> = {
  [Callback.ChannelMessageWithSource]: 'reply',
  [Callback.DeferredChannelMessageWithSource]: 'defer',
  [Callback.DeferredMessageUpdate]: 'deferUpdate',
  [Callback.UpdateMessage]: 'update',
  [Callback.ApplicationCommandAutocompleteResult]: 'autocomplete',
  [Callback.Modal]: 'modal',
};

const callback = z.object({ type: z.int(), data: z.looseObject({}).nullish() });
const deferral = z.object({ flags: z.literal([0, MessageFlags.Ephemeral]).nullish() });

const MESSAGE = '/webhooks/:application/:token/messages/:message';

export const interactionRoutes: Route[] = [
  { method: 'POST', pattern: '/interactions/:interaction/:token/callback', handle: acknowledge },
  { method: 'POST', pattern: '/webhooks/:application/:token', bucket: 'webhooks', handle: followUp },
  {
    method: 'GET',
    pattern: MESSAGE,
    bucket: 'webhooks',
    handle: (call) => messagePayload(call.world, locate(call)[1]),
  },
  {
    method: 'PATCH',
    pattern: MESSAGE,
    bucket: 'webhooks',
    handle: (call) => messagePayload(call.world, edit(call, ...locate(call))),
  },
  { method: 'DELETE', pattern: MESSAGE, bucket: 'webhooks', handle: remove },
];

function acknowledge(call: Call): object | undefined {
  const { world, param } = call;
  const interaction = interactionOf(call);
  if (!interaction || interaction.id !== param('interaction')) refuse('unknownInteraction');
  if (interaction.acknowledgement) refuse('alreadyAcknowledged');
  if (Date.now() >= interaction.acknowledgeBy) refuse('unknownInteraction');
  const { type, data } = parse(callback, call.body);
  const kind = ACKNOWLEDGEMENTS[type];
  if (!kind || !fits(interaction, kind)) refuse('invalidBody', `type: ${type} cannot answer this interaction.`);
  const message = respond({ ...call, body: data ?? {} }, interaction, kind);
  interaction.acknowledgement = kind;
  interaction.originalId = message?.id ?? interaction.sourceId;
  announce(world, { type: 'interaction', id: interaction.id });
  if (call.query.with_response !== 'true') return undefined;
  return {
    interaction: {
      id: interaction.id,
      type: interaction.type,
      response_message_id: message?.id,
      response_message_loading: kind === 'defer',
      response_message_ephemeral: Boolean(message?.visibleTo),
    },
    resource: { type, message: message && messagePayload(world, message) },
  };
}

function fits({ type, sourceId }: InteractionState, kind: Acknowledgement): boolean {
  if (kind === 'autocomplete' || type === InteractionType.ApplicationCommandAutocomplete) {
    return kind === 'autocomplete' && type === InteractionType.ApplicationCommandAutocomplete;
  }
  if (kind === 'modal') return type !== InteractionType.ModalSubmit;
  return kind === 'reply' || kind === 'defer' || sourceId !== undefined;
}

function respond(call: Call, interaction: InteractionState, kind: Acknowledgement): Message | undefined {
  const { world, body } = call;
  if (kind === 'reply') return send(call, interaction);
  if (kind === 'update') return edit(call, interaction, messageIn(interaction, interaction.sourceId));
  if (kind === 'defer') return post(world, interaction, MessageFlags.Loading | (parse(deferral, body).flags ?? 0), {});
  if (kind === 'modal') interaction.modal = parse(modal, body) as InteractionState['modal'];
  if (kind === 'autocomplete') interaction.choices = parse(z.object({ choices }), body).choices;
  return undefined;
}

/** While the "thinking" placeholder stands, a follow-up takes its place, and so its audience too. */
function followUp(call: Call): object {
  const interaction = live(call);
  const original = interaction.channel.messages.get(interaction.originalId ?? '');
  const isPlaceholder = original && (original.flags ?? 0) & MessageFlags.Loading;
  return messagePayload(call.world, isPlaceholder ? edit(call, interaction, original) : send(call, interaction));
}

function send({ world, body, uploads }: Call, interaction: InteractionState): Message {
  const request = parse(messageBody, body);
  const contents = contentsOf(world, request, uploads);
  const flags = (contents.flags ?? 0) | ((request.flags ?? 0) & MessageFlags.Ephemeral);
  return post(world, interaction, flags, contents, request.allowed_mentions ?? USER_MENTIONS);
}

function post(
  world: World,
  interaction: InteractionState,
  flags: number,
  contents: Partial<Message>,
  allowed = USER_MENTIONS,
): Message {
  const { id, type, user, channel, commandName: name } = interaction;
  if (!world.channels.has(channel.id)) refuse('unknownChannel');
  const fields = {
    ...contents,
    flags,
    type: name ? MessageType.ChatInputCommand : MessageType.Default,
    author: world.bot,
    webhook_id: world.bot.id,
    application_id: world.bot.id,
    interaction: name ? { id, type, name, user } : undefined,
    interaction_metadata: { id, type, user, authorizing_integration_owners: {} } as Message['interaction_metadata'],
    visibleTo: flags & MessageFlags.Ephemeral ? user.id : undefined,
  };
  const message = createMessage(world, channel, fields, allowed);
  interaction.messageIds.add(message.id);
  announce(world, { type: 'interaction', id });
  return message;
}

function edit(call: Call, interaction: InteractionState, before: Message): Message {
  const message = applyEdit(call, interaction.channel, before, USER_MENTIONS);
  interaction.messageIds.add(message.id);
  return message;
}

function remove(call: Call): void {
  const [{ channel }, message] = locate(call);
  deleteMessages(call.world, channel, [message]);
}

function interactionOf({ world, param }: Call): InteractionState | undefined {
  const [id = ''] = param('token').split('.');
  const interaction = world.interactions.get(id);
  return interaction?.token === param('token') ? interaction : undefined;
}

function live(call: Call): InteractionState {
  const interaction = interactionOf(call);
  if (!interaction || Date.now() >= interaction.expiresAt) refuse('invalidToken');
  if (!interaction.acknowledgement || interaction.choices) refuse('unknownWebhook');
  return interaction;
}

function locate(call: Call): [InteractionState, Message] {
  const interaction = live(call);
  const id = call.param('message') === '@original' ? interaction.originalId : call.param('message');
  if (id !== interaction.originalId && !interaction.messageIds.has(id ?? '')) refuse('unknownMessage');
  return [interaction, messageIn(interaction, id)];
}

function messageIn({ channel }: InteractionState, id = ''): Message {
  return channel.messages.get(id) ?? refuse('unknownMessage');
}
