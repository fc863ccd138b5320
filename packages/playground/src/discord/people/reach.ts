import type { APIUser } from 'discord.js';
import { StageflagError } from '#core';
import type { Message, Ref } from '../driver.ts';
import { may } from '../permissions.ts';
import { type ChannelState, idOf, type World } from '../world.ts';

export function notPossible(why: string): never {
  throw new StageflagError('not_possible', why);
}

export function reachChannel(world: World, user: APIUser, ref: Ref): ChannelState {
  const channel = world.channels.get(idOf(ref)) ?? notPossible(`There is no channel ${idOf(ref)}.`);
  if (!may(world, channel, 'ViewChannel', user.id)) notPossible(`${user.username} cannot see #${channel.name}.`);
  return channel;
}

/** Without a user, any message that exists. */
export function reachMessage(world: World, ref: Ref, user?: APIUser): [ChannelState, Message] {
  const channel = world.homes.get(idOf(ref));
  const message = channel?.messages.get(idOf(ref));
  if (!channel || !message) notPossible(`There is no message ${idOf(ref)}; it may have been deleted.`);
  if (!user) return [channel, message];
  if (message.visibleTo && message.visibleTo !== user.id) notPossible(`${user.username} cannot see that message.`);
  return [reachChannel(world, user, channel), message];
}
