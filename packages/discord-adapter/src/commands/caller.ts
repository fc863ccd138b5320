import { type BaseInteraction, GuildMember } from 'discord.js';
import type { Chat, Member, Outcome } from '#core';
import type { Bot } from '../bot.ts';
import type { Scene } from '../scene.ts';
import type { Scenes } from '../scenes.ts';
import { isSnowflake } from '../snowflake.ts';
import type { Answer } from './answer.ts';

export const STALE = 'That no longer does anything.';
export const GAME_MASTERS_ONLY = 'Only a game master can do that.';

/** Who used a command, button or form, and where. */
export type Caller = {
  bot: Bot;
  scenes: Scenes;
  answer: Answer;
  player: Member;
  id: string;
  channelId: string;
  serverId?: string;
};

/** A caller in a channel that has a scene. */
export type SceneCaller = Caller & { scene: Scene; chat: Chat };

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
  const field = isSnowflake(gameMaster) ? 'id' : 'name';
  return member?.roles.cache.some((role) => role[field] === gameMaster) ?? false;
}

export async function playerOf(bot: Bot, interaction: BaseInteraction): Promise<Member> {
  const { user } = interaction;
  const member = interaction.member instanceof GuildMember ? interaction.member : null;
  return { id: user.id, name: (member ?? user).displayName, gameMaster: await isGameMaster(bot, interaction, member) };
}

export async function withScene(caller: Caller): Promise<SceneCaller | undefined> {
  const scene = await caller.scenes.find(caller.channelId, caller.serverId);
  const chat = await scene?.chat();
  if (scene && chat) return { ...caller, scene, chat };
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
  { bot, answer, scene, id }: SceneCaller,
  ask: () => Promise<Outcome>,
): Promise<(Outcome & { ok: true }) | undefined> {
  if (!(await answer.acknowledge())) return undefined;
  await scene.caughtUp;
  bot.whisperers.set(id, (text) => answer.say(text));
  try {
    const outcome = await bot.work.aside(ask());
    await scene.drained();
    if (outcome.ok) return outcome;
    await answer.say(outcome.message);
    return undefined;
  } finally {
    bot.whisperers.delete(id);
  }
}
