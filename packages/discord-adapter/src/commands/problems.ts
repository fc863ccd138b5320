import type { Problem, Scenario } from '#core';
import { type CommandNames, DEFAULT_NAMES } from '../options.ts';
import { LABEL_LENGTH, MOST_BUTTONS, readEmoji } from '../outbound/buttons.ts';
import { MOST_COMMANDS, overflowProblem, staticText, toolCommands } from './tools.ts';

/** What would not show on Discord as the scenario has it. */
export function displayProblems(scenario: Scenario): Problem[] {
  const problems: Problem[] = [];
  const report = (code: string, where: string, message: string): void => void problems.push({ code, where, message });
  const parts = [...scenario.parts.values()].filter(({ disabled }) => !disabled);
  for (const { name, button, emoji } of parts) {
    if (staticText(button?.label, scenario).length > LABEL_LENGTH) {
      report('long_label', `${name}.label`, `Discord shows only the first ${LABEL_LENGTH} characters. Shorten it.`);
    }
    for (const given of new Set([emoji, button?.emoji].filter((text) => text && !readEmoji(text)))) {
      report('bad_emoji', `${name}.emoji`, `"${given}" is left out. Give one emoji, such as "🎲" or "<:name:id>".`);
    }
  }
  const always = parts.filter(({ name, button, when }) => button && !when && !scenario.locks.has(name));
  const [firstHidden] = always.slice(MOST_BUTTONS);
  if (firstHidden) {
    const message = `${always.length} buttons are on offer at once, and a message holds ${MOST_BUTTONS}. Give some a \`when\`.`;
    report('too_many_buttons', firstHidden.name, message);
  }
  for (const { key, avatar } of scenario.roles) {
    if (avatar && !/^(?:https?:\/\/|data:image\/)/i.test(avatar)) {
      report('bad_avatar', `world.roles.${key}.avatar`, 'Discord needs an http(s) URL or a data: URI of a picture.');
    }
  }
  return problems;
}

/** Where these scenarios, run by one bot with no commands of its own, pass Discord's limits. */
export function discordProblems(scenarios: readonly Scenario[], names: CommandNames = DEFAULT_NAMES): Problem[] {
  const problems = scenarios.flatMap(displayProblems);
  const left = toolCommands(scenarios, names, false, problems).slice(MOST_COMMANDS - 2);
  return left.length > 0 ? [...problems, overflowProblem(left.map(({ tool }) => tool))] : problems;
}
