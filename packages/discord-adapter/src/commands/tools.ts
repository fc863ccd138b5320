import type { Part, Problem, Scenario, Text } from '#core';
import type { CommandNames } from '../options.ts';
import { titleOf } from '../text.ts';
import { type Definition, define, MOST_ITEMS, NAME_LENGTH, type Option } from './definition.ts';
import { askable, mergeOptions, optionName, optionOf } from './tool-options.ts';

export const MOST_COMMANDS = 100;
/** Of all names, descriptions and choices in one command. */
const COMMAND_LENGTH = 8000;

/** A slash command for the tool of this name, in whichever scenario a channel plays. */
type ToolCommand = { tool: string; definition: Definition };

/** A text as it reads outside any chat. One that only a function can write is empty. */
export function staticText(text: Text | undefined, { roles }: Scenario): string {
  if (!Array.isArray(text)) return '';
  const standIn = (name: string): string => {
    if (name === 'char') return (roles.length === 1 && roles[0]?.name) || 'a character';
    return name === 'user' ? 'a player' : (roles.find(({ key }) => `roles.${key}` === name)?.name ?? '…');
  };
  return text
    .map((piece) => (typeof piece === 'string' ? piece : standIn(piece.name)))
    .join('')
    .trim();
}

function lengthOf({ name, description, choices = [] }: Option): number {
  return choices.reduce((sum, choice) => sum + 2 * choice.name.length, name.length + description.length);
}

function optionsOf(parts: Part[], problems: Problem[]): Option[] {
  const report = (code: string, message: string): void => {
    problems.push({ code, where: `${parts[0]?.name}.arguments`, message });
  };
  const lists = parts.map((part) => askable(part.arguments));
  for (const list of lists) {
    const twin = list.find(
      (argument, index) => list.findIndex((other) => optionName(other) === optionName(argument)) < index,
    );
    if (twin)
      report('option_collision', `two arguments become the option "${optionName(twin)}". Rename "${twin.name}".`);
  }
  const merged = [...new Set(lists.flat().map(optionName))].flatMap((name) => {
    const variants = lists
      .map((list) => list.find((argument) => optionName(argument) === name))
      .map((found) => found && optionOf(found));
    const first = variants.find((option) => option !== undefined);
    return first ? mergeOptions(first, variants) : [];
  });
  if (merged.length > MOST_ITEMS) {
    report(
      'too_many_options',
      `a command has at most ${MOST_ITEMS} options, so ${merged.length - MOST_ITEMS} are left out. /trigger takes them all.`,
    );
  }
  const options = merged.sort((a, b) => Number(b.required) - Number(a.required)).slice(0, MOST_ITEMS);
  const fits = options.reduce((sum, option) => sum + lengthOf(option), 200) <= COMMAND_LENGTH;
  return fits
    ? options
    : options.map(({ choices, ...option }) => (choices ? { ...option, autocomplete: true } : option));
}

/** Tools of one name share a command, whatever their scenario. What Discord cannot hold is added to `problems`. */
export function toolCommands(
  scenarios: readonly Scenario[],
  names: CommandNames,
  inDms: boolean,
  problems: Problem[],
): ToolCommand[] {
  const tools = new Map<string, { parts: Part[]; description: string }>();
  for (const scenario of scenarios) {
    for (const part of [...scenario.parts.values()].filter(({ command }) => command)) {
      const description =
        staticText(part.shortDescription, scenario) || staticText(part.description, scenario) || titleOf(part.name);
      const known = tools.get(part.name) ?? { parts: [], description };
      known.parts.push(part);
      tools.set(part.name, known);
    }
  }
  const taken = new Set([names.scene, names.trigger]);
  return [...tools].flatMap(([tool, { parts, description }]) => {
    const name = (names.toolPrefix + tool).slice(0, NAME_LENGTH);
    if (!taken.has(name)) {
      taken.add(name);
      return { tool, definition: define(name, description, optionsOf(parts, problems), inDms) };
    }
    const message = `/${name} is taken, so this tool gets no command. Rename it; only its first ${NAME_LENGTH} characters count.`;
    problems.push({ code: 'command_collision', where: `${tool}.name`, message });
    return [];
  });
}

export function overflowProblem(left: string[]): Problem {
  const listed = left.slice(0, 10).join(', ') + (left.length > 10 ? ` and ${left.length - 10} more` : '');
  return {
    code: 'too_many_commands',
    where: left[0] ?? '',
    message: `a bot has at most ${MOST_COMMANDS} commands, so there is none for ${listed}. /trigger still fires them. Give \`usableBy: 'nobody'\` to tools that need no command.`,
  };
}
