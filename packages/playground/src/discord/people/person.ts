import { type APIUser, ChannelType, InteractionType } from 'discord.js';
import type { Message, Person, Ref, SayOptions } from '../driver.ts';
import { ALL_MENTIONS } from '../mentions.ts';
import { attach, createMessage, deleteMessages, editMessage, replyingTo } from '../messages.ts';
import type { Until } from '../until.ts';
import { type ChannelState, dmWith, type World } from '../world.ts';
import { channelHandle } from './channel.ts';
import { useCommand } from './commands.ts';
import { pressButton, submitModal, useSelect } from './components.ts';
import { startInteraction, type Use } from './interaction.ts';
import { notPossible, reachChannel, reachMessage } from './reach.ts';

export function personHandle(world: World, until: Until, user: APIUser): Person {
  const start = (use: Use): ReturnType<Person['press']> => startInteraction(world, until, user, use);
  const own = (ref: Ref): [ChannelState, Message] => {
    const found = reachMessage(world, ref, user);
    return found[1].author === user ? found : notPossible(`That message is not ${user.username}'s.`);
  };
  return {
    id: user.id,
    name: user.username,
    dm: () => channelHandle(world, dmWith(world, user)),
    say: (channel, content, options = {}) => say(world, user, reachChannel(world, user, channel), content, options),
    edit(ref, content) {
      const [channel, message] = own(ref);
      const edited = { ...message, content: typed(content, message.attachments.length) };
      return editMessage(world, channel, edited, { ...ALL_MENTIONS, replied_user: false });
    },
    delete(ref) {
      const [channel, message] = own(ref);
      deleteMessages(world, channel, [message]);
    },
    command: (channel, name, options = {}, how) => start(useCommand(world, user, { channel, name, options, ...how })),
    autocomplete: (channel, name, focused, options, how) =>
      start({
        ...useCommand(world, user, { channel, name, focused, options: { [focused]: '', ...options }, ...how }),
        type: InteractionType.ApplicationCommandAutocomplete,
      }),
    press: (message, button, how) => start(pressButton(world, user, message, button, how)),
    select: (message, customId, values, how) => start(useSelect(world, user, message, customId, values, how)),
    submit: (opener, values, how) => start(submitModal(world, user, opener, values, how)),
  };
}

function say(world: World, author: APIUser, channel: ChannelState, content: string, options: SayOptions): Message {
  const { replyTo, pingReply = true, files = [] } = options;
  if (channel.type === ChannelType.GuildForum) notPossible(`#${channel.name} is a forum; write in one of its posts.`);
  const fields = {
    author,
    content: typed(content, files.length),
    ...(replyTo && replyingTo(reachMessage(world, replyTo, author)[1])),
    attachments: files.map(({ name, data, contentType = 'application/octet-stream' }) =>
      attach(world, { name, contentType, data: Buffer.from(data) }),
    ),
  };
  return createMessage(world, channel, fields, { ...ALL_MENTIONS, replied_user: pingReply });
}

function typed(text: string, attachments: number): string {
  const content = text.trim();
  if (!content && attachments === 0) notPossible('A message cannot be empty.');
  if (content.length > 4000) notPossible(`A message holds 4,000 characters at most; this one has ${content.length}.`);
  return content;
}
