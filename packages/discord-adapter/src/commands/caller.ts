import { type BaseInteraction, GuildMember } from 'discord.js';
import type { Chat, Member, Outcome } from '#core';
import type { Bot } from '../bot.ts';
import type { Table } from '../table.ts';
import type { Tables } from '../tables.ts';
import type { Answer } from './answer.ts';

/** Who used a command, button or form, and where. */
export type Caller = {
  bot: Bot;
  tables: Tables;
  answer: Answer;
  player: Member;
  id: string;
  channelId: string;
  serverId?: string;
};

/** A caller in a channel that has a scene. */
export type Seated = Caller & { table: Table; chat: Chat };

async function isGameMaster(
  { options: { gameMaster } }: Bot,
  interaction: BaseInteraction,
  member: GuildMember | null,
): Promise<boolean> {
  const { user, channel, memberPermissions } = interaction;
  if (memberPermissions?.has('ManageChannels')) return true;
  if (typeof gameMaster === 'function')
    return channel !== null && (await gameMaster({ user, member, channel })) === true;
  // An id never matches by name, or anyone who may rename a role could claim it.
  const field = /^\d{17,20}$/.test(gameMaster ?? '') ? 'id' : 'name';
  return member?.roles.cache.some((role) => role[field] === gameMaster) ?? false;
}

export async function playerOf(bot: Bot, interaction: BaseInteraction): Promise<Member> {
  const { user } = interaction;
  const member = interaction.member instanceof GuildMember ? interaction.member : null;
  return { id: user.id, name: (member ?? user).displayName, gameMaster: await isGameMaster(bot, interaction, member) };
}

export async function seat(caller: Caller): Promise<Seated | undefined> {
  const table = await caller.tables.find(caller.channelId, caller.serverId);
  const chat = await table?.chat();
  if (table && chat) return { ...caller, table, chat };
  await caller.answer.say(
    `There is no scene here. A game master can start one with \`/${caller.bot.names.scene} start\`.`,
  );
  return undefined;
}

/**
 * Runs a request of the chat's once Discord has the acknowledgement, and waits until the channel shows what came of
 * it. Its whispers go straight to the caller, as does a refusal. Gives the outcome if it went through.
 */
export async function request(
  { bot, answer, table, id }: Seated,
  ask: () => Promise<Outcome>,
): Promise<(Outcome & { ok: true }) | undefined> {
  if (!(await answer.acknowledge())) return undefined;
  bot.whisperers.set(id, (text) => answer.say(text));
  try {
    const outcome = await bot.work.aside(ask());
    await table.drained();
    if (outcome.ok) return outcome;
    await answer.say(outcome.message);
    return undefined;
  } finally {
    bot.whisperers.delete(id);
  }
}
