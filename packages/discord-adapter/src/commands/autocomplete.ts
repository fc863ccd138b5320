import { ApplicationCommandOptionType, type AutocompleteInteraction } from 'discord.js';
import { type Chat, fold, type Member } from '#core';
import type { Bot } from '../bot.ts';
import type { Scenes } from '../scenes.ts';
import { oneLine } from '../text.ts';
import { playerOf } from './caller.ts';
import { type Choice, choiceOf, MOST_ITEMS, TEXT_LENGTH } from './definition.ts';
import type { Command } from './registry.ts';
import { optionName } from './tool-options.ts';

function matching(choices: Choice[], typed: string): Choice[] {
  const wanted = fold(typed.trim());
  const rank = ({ name }: Choice): number => Number(!fold(name).startsWith(wanted));
  return choices.filter(({ name }) => fold(name).includes(wanted)).sort((a, b) => rank(a) - rank(b));
}

/** Completes the last item of a list with commas. */
function matchingLast(values: (string | number)[], typed: string): Choice[] {
  const items = typed.split(',').map((item) => item.trim());
  const last = items.pop() ?? '';
  const unused = values.map(String).filter((value) => !items.includes(value));
  return matching(unused.map(choiceOf), last).map(({ name }) => choiceOf([...items, name].join(', ')));
}

function forScene({ scenario: { names, roles } }: Chat, option: string, typed: string): Choice[] {
  if (option === 'variable') return matching([...names.variables.keys()].map(choiceOf), typed);
  if (option === 'character')
    return matching(
      roles.map(({ key, name }) => ({ name, value: key })),
      typed,
    );
  const changes = [...names.flags].flatMap(([flag, { settable }]) => (settable ? [flag, `!${flag}`] : `!${flag}`));
  return matchingLast(changes, typed);
}

async function forPart(
  chat: Chat,
  player: Member,
  tool: string | undefined,
  option: string,
  typed: string,
): Promise<Choice[]> {
  const usable = (await chat.parts(player)).filter((status) => status.usable && status.offer.offered);
  if (tool === undefined) {
    const firable = usable.filter(({ part }) => part.kind !== 'context');
    return matching(
      firable.map(({ part, description }) => ({
        name: description ? `${part.name}: ${description}` : part.name,
        value: part.name,
      })),
      typed,
    );
  }
  const args = usable.find(({ part }) => part.name === tool)?.part.arguments;
  const { type, choices = [] } = args?.find((argument) => optionName(argument) === option) ?? {};
  return type === 'array' ? matchingLast(choices, typed) : matching(choices.map(choiceOf), typed);
}

async function suggestions(
  bot: Bot,
  scenes: Scenes,
  { tool, definition }: Command,
  interaction: AutocompleteInteraction,
): Promise<Choice[]> {
  const { name: option, value } = interaction.options.getFocused(true);
  const typed = String(value);
  const isScene = definition.name === bot.names.scene;
  if (isScene && option === 'scenario')
    return matching(
      bot.engine.scenarios.map(({ name }) => choiceOf(name)),
      typed,
    );
  const chat = await (await scenes.find(interaction.channelId, interaction.guildId ?? undefined))?.chat();
  if (!chat) return [];
  const player = await playerOf(bot, interaction);
  if (isScene) return player.gameMaster ? forScene(chat, option, typed) : [];
  return forPart(chat, player, tool, option, typed);
}

/** Suggests only what the caller may use now. */
export async function autocomplete(
  bot: Bot,
  scenes: Scenes,
  command: Command,
  interaction: AutocompleteInteraction,
): Promise<void> {
  const isText = interaction.options.getFocused(true).type === ApplicationCommandOptionType.String;
  const choices = (await suggestions(bot, scenes, command, interaction))
    .filter(({ value }) => String(value).trim() && String(value).length <= TEXT_LENGTH)
    .slice(0, MOST_ITEMS)
    .map(({ name, value }) => ({ name: oneLine(name, TEXT_LENGTH), value: isText ? String(value) : value }));
  await interaction.respond(choices);
}
