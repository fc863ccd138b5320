import type { ChatInputCommandInteraction } from 'discord.js';
import { hasCode, STYLES, suggest } from '#core';
import { literal } from '../markdown.ts';
import { LISTENS } from '../memo.ts';
import { explainLack, neededPermissions, type Permission } from '../permissions.ts';
import type { Caller } from './caller.ts';

/** The interaction says what the bot may do, more surely than the cache. */
function lacking({ appPermissions, channel, guildId }: ChatInputCommandInteraction): Permission[] {
  const unneeded = channel?.isThread() ? 'SendMessages' : 'SendMessagesInThreads';
  return guildId ? neededPermissions.filter((name) => name !== unneeded && !appPermissions.has(name)) : [];
}

export async function startScene(caller: Caller, interaction: ChatInputCommandInteraction): Promise<unknown> {
  const { bot, scenes, answer, player, channelId, serverId } = caller;
  const { engine, names } = bot;
  const given = (option: string): string | null => interaction.options.getString(option);
  const known = engine.scenarios.map(({ name }) => name);
  const name = given('scenario') ?? known[0] ?? '';
  if (!known.includes(name)) return answer.say(`There is no scenario "${literal(name)}". ${suggest(name, known)}`);

  const lacks = lacking(interaction);
  const blocking = lacks.find((permission) => /^(?:View|Send)/.test(permission));
  if (blocking) return answer.say(`${explainLack(blocking)} Give it to me, and start again.`);

  const running = `A scene is already set here. Go on with \`/${names.scene} resume\`, or \`/${names.scene} end\` it first.`;
  const before = await engine.glance(channelId);
  if (before && before.status !== 'ended') return answer.say(running);
  const scene = scenes.markInStep(channelId, serverId);
  if (scene.starting) return answer.say(running);

  const listen = LISTENS.find((choice) => choice === given('listen')) ?? 'all';
  const how = listen === 'all' ? '' : ' Name or reply to a character to get an answer.';
  scene.starting = {
    listen,
    line: `${literal(player.name)} started **${literal(name)}**.${how} ((Double brackets)) are out of character.`,
  };
  const style = STYLES.find((choice) => choice === given('style'));
  try {
    await scene.drained();
    await bot.work.aside(engine.start(channelId, name, { style, player, origin: { serverId, channelId } }));
  } catch (error) {
    if (hasCode(error, 'chat_exists')) return answer.say(running);
    throw error;
  } finally {
    scene.starting = undefined;
  }
  await scene.drained();
  return answer.say(['The scene has started.', ...lacks.map(explainLack)].join('\n'));
}
