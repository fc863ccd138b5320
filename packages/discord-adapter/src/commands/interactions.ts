import type { Interaction } from 'discord.js';
import { hasCode } from '#core';
import type { Bot } from '../bot.ts';
import { readCustomId } from '../custom-id.ts';
import { STORE_FAILED } from '../errors.ts';
import type { Scenes } from '../scenes.ts';
import { Answer, type Answerable } from './answer.ts';
import { autocomplete } from './autocomplete.ts';
import { type Caller, playerOf, type SceneCaller, STALE, withScene } from './caller.ts';
import { askOrFire, fireForm, useTool } from './fire.ts';
import { PRESSES } from './presses.ts';
import type { Registry } from './registry.ts';
import { runScene } from './scene-command.ts';
import { saveSummary } from './summary.ts';

/** Discord allows 3 s for the first response. What may open a form gets this much of it to find out. */
const FORM_MS = 2000;

type Route = { mayAsk?: boolean; run(caller: Caller): Promise<unknown> };

function inScene(run: (caller: SceneCaller) => Promise<unknown>, mayAsk = false): Route {
  return { mayAsk, run: (caller: Caller) => withScene(caller).then((found) => found && run(found)) };
}

/** Gives `undefined` for what is the host's. */
async function routeOf(bot: Bot, registry: Registry, interaction: Answerable): Promise<Route | undefined> {
  if (interaction.isChatInputCommand()) {
    const { commandName, options } = interaction;
    const command = await registry.find(interaction);
    if (!command) return undefined;
    const { tool } = command;
    if (tool !== undefined) return inScene((caller) => useTool(caller, tool, interaction));
    if (commandName === bot.names.scene) {
      return { mayAsk: options.get('edit')?.value === true, run: (caller: Caller) => runScene(caller, interaction) };
    }
    return inScene(
      (caller) =>
        askOrFire(caller, 'trigger', options.getString('name', true).trim(), options.getString('arguments') ?? ''),
      true,
    );
  }
  const { verb, subject = '' } = readCustomId(interaction.customId) ?? {};
  if (!verb) return undefined;
  const stale = (caller: SceneCaller): Promise<unknown> => caller.answer.say(STALE);
  if (interaction.isButton()) return inScene((caller) => (PRESSES[verb] ?? stale)(caller, subject), verb === 'ask');
  if (verb === 'summary') return inScene((caller) => saveSummary(caller, subject, interaction));
  if (verb !== 'pressed' && verb !== 'triggered') return inScene(stale);
  return inScene((caller) => fireForm(caller, verb === 'pressed' ? 'press' : 'trigger', subject, interaction));
}

async function serve(bot: Bot, scenes: Scenes, interaction: Answerable, { mayAsk, run }: Route): Promise<void> {
  const answer = new Answer(bot, interaction);
  const deadline = mayAsk ? setTimeout(() => answer.acknowledge(), FORM_MS) : undefined;
  const { id, channelId, guildId } = interaction;
  try {
    if (!mayAsk && !(await answer.acknowledge())) return;
    if (!channelId || (!guildId && !bot.options.directMessages)) await answer.say('Scenes cannot be played here.');
    else
      await run({
        bot,
        scenes,
        answer,
        id,
        channelId,
        serverId: guildId ?? undefined,
        player: await playerOf(bot, interaction),
      });
  } catch (error) {
    bot.work.report('answer an interaction', error, channelId ?? undefined);
    await answer.say(hasCode(error, 'store_failed') ? STORE_FAILED : "Something went wrong. It is in the bot's log.");
  } finally {
    clearTimeout(deadline);
  }
}

export async function owns(registry: Registry, interaction: Interaction): Promise<boolean> {
  if (interaction.isAutocomplete() || interaction.isChatInputCommand())
    return Boolean(await registry.find(interaction));
  return (interaction.isButton() || interaction.isModalSubmit()) && Boolean(readCustomId(interaction.customId));
}

/** Answers the plugin's commands, buttons and forms, and no others. */
export async function hearInteraction(
  bot: Bot,
  scenes: Scenes,
  registry: Registry,
  interaction: Interaction,
): Promise<void> {
  if (interaction.isAutocomplete()) {
    const command = await registry.find(interaction);
    if (command) await autocomplete(bot, scenes, command, interaction);
  } else if (interaction.isChatInputCommand() || interaction.isButton() || interaction.isModalSubmit()) {
    const route = await routeOf(bot, registry, interaction);
    if (route) await serve(bot, scenes, interaction, route);
  }
}
