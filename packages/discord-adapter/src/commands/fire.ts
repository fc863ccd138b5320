import type { ChatInputCommandInteraction, ModalSubmitInteraction } from 'discord.js';
import type { PartStatus } from '#core';
import { customId } from '../custom-id.ts';
import { request, type SceneCaller } from './caller.ts';
import { formFor, readForm, readPairs } from './form.ts';
import { askable, optionName } from './tool-options.ts';

type Way = 'use' | 'press' | 'trigger';

async function statusOf({ chat, player }: SceneCaller, name: string): Promise<PartStatus | undefined> {
  return (await chat.parts(player)).find(({ part }) => part.name === name);
}

export async function fire(
  caller: SceneCaller,
  way: Way,
  name: string,
  args: Record<string, unknown> = {},
): Promise<void> {
  const { chat, player, id, answer } = caller;
  const outcome = await request(caller, () => chat[way]({ name, arguments: args, player, id }));
  if (!outcome) return;
  // A card has shown the result to everyone, the caller too.
  const isNews = outcome.result && outcome.result !== 'ok' && chat.scenario.parts.get(name)?.display !== 'card';
  if (isNews && answer.isThinking) await answer.say(String(outcome.result));
  else if (answer.isThinking) await answer.say(outcome.awaiting ? 'That is waiting to be allowed.' : 'Done.');
}

/** Asks for the arguments first, if some are wanted and the caller may fire the part. Else the engine says why not. */
export async function askOrFire(caller: SceneCaller, way: 'press' | 'trigger', name: string, text = ''): Promise<void> {
  const status = await statusOf(caller, name);
  const wanted = askable(status?.part.arguments ?? []);
  const given = readPairs(text, wanted);
  const isMissing = wanted.some((argument) => (argument.required || !text) && !Object.hasOwn(given, argument.name));
  if (status?.usable && status.offer.offered && isMissing) {
    const form = formFor(customId(way === 'press' ? 'pressed' : 'triggered', name), status.part, given);
    if (await caller.answer.ask(form)) return;
  }
  await fire(caller, way, name, given);
}

export async function fireForm(
  caller: SceneCaller,
  way: Way,
  name: string,
  interaction: ModalSubmitInteraction,
): Promise<void> {
  const status = await statusOf(caller, name);
  await fire(caller, way, name, readForm(interaction, status?.part.arguments ?? []));
}

export function useTool(caller: SceneCaller, tool: string, { options }: ChatInputCommandInteraction): Promise<void> {
  const declared = caller.chat.scenario.parts.get(tool)?.arguments ?? [];
  const pairs = options.data.map(({ name, value }) => [
    declared.find((argument) => optionName(argument) === name)?.name ?? name,
    value,
  ]);
  return fire(caller, 'use', tool, Object.fromEntries(pairs));
}
