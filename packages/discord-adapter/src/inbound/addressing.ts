import { type Chat, findWord, fold } from '#core';
import { roleOf } from '../outbound/voice.ts';
import type { Scene } from '../scene.ts';
import { type Incoming, isOwn, textOf } from './reading.ts';

/** `@everyone`, `@here` and the roles that the bot shares with others do not address it. */
async function isAddressed({ bot, place }: Scene, chat: Chat, message: Incoming, text: string): Promise<boolean> {
  const { channel } = place;
  const ownRole = channel && !channel.isDMBased() && channel.guild.roles.botRoleFor(bot.client.user?.id ?? '');
  const { content, referenced_message: target } = message;
  if (new RegExp(`<@!?${bot.client.user?.id}>`).test(content) || (ownRole && content.includes(`${ownRole}`)))
    return true;
  if (target && isOwn(bot, target) && (target.webhook_id || roleOf(chat.scenario, target))) return true;
  const folded = fold(text);
  const named = chat.scenario.roles.filter(({ aliases }) => aliases.some((alias) => findWord(folded, alias) >= 0));
  const onStage = named.length > 0 ? (await chat.snapshot()).onStage : [];
  return named.some(({ key }) => onStage.includes(key));
}

export async function wantsReply(scene: Scene, chat: Chat, message: Incoming): Promise<boolean> {
  const text = textOf(scene, message);
  return text !== '' && (scene.memo.listen === 'all' || isAddressed(scene, chat, message, text));
}
