import { randomUUID } from 'node:crypto';
import { type APIUser, InteractionContextType, MessageFlags } from 'discord.js';
import { StageflagError } from '#core';
import type { Acknowledgement, Interaction, Message } from '../driver.ts';
import { channelPayload, memberPayload, messagePayload } from '../payloads.ts';
import { permissionsIn } from '../permissions.ts';
import type { Until } from '../until.ts';
import type { InteractionState, World } from '../world.ts';
import { notPossible } from './reach.ts';

/** What a user did, and where. */
export interface Use extends Pick<InteractionState, 'type' | 'channel' | 'commandName' | 'sourceId'> {
  data: object;
}

export function startInteraction(world: World, until: Until, user: APIUser, { data, ...use }: Use): Interaction {
  const { guild } = use.channel;
  if (guild && !guild.members.has(world.bot.id)) notPossible(`The bot is not in ${guild.name}.`);
  const { acknowledgeMs = 3000, tokenMs = 15 * 60_000 } = world.options;
  const id = world.nextId();
  const state: InteractionState = {
    ...use,
    id,
    token: `${id}.${randomUUID()}`,
    user,
    messageIds: new Set(),
    acknowledgeBy: Date.now() + acknowledgeMs,
    expiresAt: Date.now() + tokenMs,
  };
  world.interactions.set(id, state);
  world.dispatch({ name: 'INTERACTION_CREATE', guild, data: { ...interactionPayload(world, state), data } });
  return interactionHandle(until, state);
}

function interactionPayload(world: World, { id, token, type, user, channel, sourceId }: InteractionState): object {
  const { guild } = channel;
  const member = guild?.members.get(user.id);
  const source = channel.messages.get(sourceId ?? '');
  const permissions = String(permissionsIn(world, channel, user.id));
  return {
    id,
    token,
    type,
    version: 1,
    application_id: world.bot.id,
    guild_id: guild?.id,
    channel_id: channel.id,
    channel: channelPayload(world, channel),
    ...(member ? { member: { ...memberPayload(member), permissions }, guild_locale: 'en-US' } : { user }),
    message: source && messagePayload(world, source, false),
    app_permissions: String(permissionsIn(world, channel, world.bot.id)),
    locale: 'en-US',
    context: guild ? InteractionContextType.Guild : InteractionContextType.BotDM,
    entitlements: [],
    authorizing_integration_owners: { 0: guild?.id ?? '0' },
    attachment_size_limit: 10 * 1024 * 1024,
  };
}

function interactionHandle(until: Until, state: InteractionState): Interaction {
  const messages = (): Message[] => [...state.messageIds].flatMap((id) => state.channel.messages.get(id) ?? []);
  const acknowledged = async (): Promise<Acknowledgement> => {
    await until(() => state.acknowledgement || Date.now() >= state.acknowledgeBy, Infinity);
    if (state.acknowledgement) return state.acknowledgement;
    throw new StageflagError('not_acknowledged', 'The application did not respond in time.');
  };
  return {
    id: state.id,
    get acknowledgement() {
      return state.acknowledgement;
    },
    get choices() {
      return state.choices;
    },
    get modal() {
      return state.modal;
    },
    messages,
    acknowledged,
    async answer() {
      await acknowledged();
      return until(() => messages().find(({ flags = 0 }) => !(flags & MessageFlags.Loading)));
    },
    expire() {
      state.acknowledgeBy = 0;
      state.expiresAt = 0;
    },
  };
}
