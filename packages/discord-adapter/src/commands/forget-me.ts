import { hasCode } from '#core';
import type { Caller } from './caller.ts';

/** One scene that fails does not keep the player's words in the others. */
export async function forgetMe({ bot, scenes, player, answer, channelId, serverId }: Caller): Promise<unknown> {
  for (const scene of scenes.all()) scene.proxies.forget(player.id);
  const failed: string[] = [];
  for (const id of serverId ? await bot.engine.chats(serverId) : [channelId]) {
    try {
      const outcome = await (await bot.engine.open(id))?.forget(player.id);
      if (outcome?.ok === false) failed.push(id);
    } catch (error) {
      bot.work.report('forget a player', error, id);
      if (!hasCode(error, 'no_chat')) failed.push(id);
    }
  }
  if (failed.length > 0)
    return answer.say(`I could not erase you from ${failed.length} of the scenes here. Try again in a moment.`);
  const where = serverId ? 'every scene of this server' : 'this scene';
  return answer.say(
    `All that you said and held is erased from ${where}. Your messages on Discord are yours to delete.`,
  );
}
