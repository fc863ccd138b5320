import type { Channel } from '../driver.ts';
import { channelChanged, createThread, createWebhook, deleteChannel, deleteWebhook, setArchived } from '../guilds.ts';
import { USER_MENTIONS } from '../mentions.ts';
import { createMessage, deleteMessages, sentThrough } from '../messages.ts';
import { bitsOf } from '../permissions.ts';
import { type ChannelState, idOf, type World } from '../world.ts';
import { notPossible } from './reach.ts';

/** The application behind `sayAsWebhook`, unless the caller names another. */
const PROXY_APPLICATION = '100000000000000001';

export function channelHandle(world: World, channel: ChannelState): Channel {
  const { id, name, guild } = channel;
  const home = channel.parent ?? channel;
  return {
    id,
    name,
    guildId: guild?.id,
    messages: (viewer) =>
      [...channel.messages.values()].filter(({ visibleTo }) => !visibleTo || (viewer && visibleTo === idOf(viewer))),
    isTyping: () => (channel.typingUntil ?? 0) > Date.now(),
    webhooks: () => [...home.webhooks],
    addThread(title, options) {
      if (!guild || channel.parent) notPossible(`#${name} cannot have threads.`);
      return channelHandle(world, createThread(world, channel, title, options?.archived));
    },
    setArchived(archived) {
      if (!channel.parent) notPossible(`#${name} is not a thread.`);
      setArchived(world, channel, archived);
    },
    denyBot(permissions, options) {
      if (!guild || channel.parent) notPossible(`#${name} has no permissions of its own; use a guild's channel.`);
      home.denied = bitsOf(permissions);
      if (!options?.silently) channelChanged(world, channel, 'UPDATE');
    },
    sayAsWebhook(username, content, { applicationId = PROXY_APPLICATION } = {}) {
      if (!guild) notPossible('A DM has no webhooks.');
      const webhook =
        [...home.webhooks].find(({ application_id }) => application_id === applicationId) ??
        createWebhook(world, home, { name: 'Proxy', avatar: null, application_id: applicationId });
      return createMessage(world, channel, { content, ...sentThrough(webhook, username) }, USER_MENTIONS);
    },
    deleteMessages(...refs) {
      const found = refs.map(
        (ref) => channel.messages.get(idOf(ref)) ?? notPossible(`#${name} has no message ${idOf(ref)}.`),
      );
      deleteMessages(world, channel, found);
    },
    deleteWebhook(ref) {
      const webhook = [...home.webhooks].find((it) => it.id === idOf(ref));
      deleteWebhook(world, home, webhook ?? notPossible(`#${name} has no webhook ${idOf(ref)}.`));
    },
    delete: () => deleteChannel(world, channel),
  };
}
