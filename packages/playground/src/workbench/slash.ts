import { type APIApplicationCommandOption, ApplicationCommandOptionType as OptionType } from 'discord.js';
import { fold, StageflagError, suggest } from '#core';
import type { CommandOptions } from '../discord/driver.ts';
import type { Table } from './table.ts';

type Command = { name: string; description: string; options: APIApplicationCommandOption[] };

/** What was typed for each option, in the order typed. `at` is where the value starts in the line. */
type Typed = { option: APIApplicationCommandOption; text: string; at: number }[];

/** Choosing it replaces the whole line with `line`. */
export type Suggestion = { label: string; detail: string; line: string };

/** The bot's commands, with each subcommand as one of its own: `scene start`. */
export function commandsAt({ discord }: Table): Command[] {
  // The scenario's own commands come last from Discord, and are what an author looks for first.
  return discord
    .commands()
    .toReversed()
    .flatMap(({ name, description, options = [] }) => {
      const subcommands = options.filter((option) => option.type === OptionType.Subcommand);
      if (subcommands.length === 0) return { name, description, options };
      return subcommands.map((sub) => ({ ...sub, name: `${name} ${sub.name}`, options: sub.options ?? [] }));
    });
}

function commandIn(line: string, table: Table): Command | undefined {
  return commandsAt(table).find(({ name }) => `${fold(line)} `.startsWith(`/${name} `));
}

/** A value runs up to the next option's name. Text before any name goes to the first option. */
function typedIn(line: string, { name, options }: Command): Typed {
  const marks = [...line.matchAll(/(?<=\s)([\p{L}\p{N}_-]+):/gu)].flatMap((mark) => {
    const option = options.find((known) => known.name === mark[1]);
    return option ? { option, from: mark.index, at: mark.index + mark[0].length } : [];
  });
  const [first] = options;
  const start = name.length + 2;
  if (line.slice(start, marks[0]?.from).trim() && first) marks.unshift({ option: first, from: start, at: start });
  return marks.map(({ option, at }, index) => ({ option, at, text: line.slice(at, marks[index + 1]?.from).trim() }));
}

function optionsOf(typed: Typed, { seats }: Table): CommandOptions {
  const values = typed.map(({ option, text }) => {
    const bare = text.replace(/^"(.*)"$/s, '$1');
    if (option.type !== OptionType.User) return [option.name, bare];
    return [
      option.name,
      seats.find(({ person }) => fold(person.name) === fold(bare.replace(/^@/, '')))?.person ?? bare,
    ];
  });
  return Object.fromEntries(values.filter(([, value]) => value !== ''));
}

/** Reads `/roll_dice sides:20` as Discord's client would. */
export function readCommand(line: string, table: Table): { name: string; options: CommandOptions } {
  const command = commandIn(line, table);
  if (!command) {
    const names = commandsAt(table).map(({ name }) => `/${name}`);
    const [first = '', second = ''] = line.split(/\s+/);
    const tried = names.some((name) => name.startsWith(`${first} `)) ? `${first} ${second}`.trim() : first;
    throw new StageflagError('unknown_command', `There is no command ${tried}. ${suggest(tried, names)}`);
  }
  const { name, options } = command;
  const [, loose] = /^\s*([\p{L}\p{N}_-]+):(?!\/\/)/u.exec(line.slice(name.length + 1)) ?? [];
  if (loose && !options.some((option) => option.name === loose)) {
    const known = options.map((option) => option.name);
    throw new StageflagError('unknown_option', `/${name} has no option "${loose}". ${suggest(loose, known)}`);
  }
  if (options.length === 0 && line.slice(name.length + 1).trim()) {
    throw new StageflagError('unknown_option', `/${name} takes no options.`);
  }
  return { name, options: optionsOf(typedIn(line, command), table) };
}

async function valuesFor({ option, text }: Typed[number], command: Command, table: Table): Promise<[string, string][]> {
  if ('autocomplete' in option && option.autocomplete) {
    const asked = table.me().person.autocomplete(table.channel, command.name, option.name, { [option.name]: text });
    await asked.acknowledged();
    return (asked.choices ?? []).map(({ name, value }) => [String(value), name]);
  }
  const values =
    option.type === OptionType.Boolean
      ? ['true', 'false']
      : option.type === OptionType.User
        ? table.seats.map(({ person }) => person.name)
        : (('choices' in option && option.choices) || []).map(({ value }) => String(value));
  return values.filter((value) => fold(value).includes(fold(text))).map((value) => [value, option.description]);
}

/** Those that start so, or else those that hold it. A terminal completes only what all suggestions begin with. */
function commandsLike(text: string, table: Table): Command[] {
  const holding = commandsAt(table).filter(({ name }) => name.includes(text));
  const starting = holding.filter(({ name }) => name.startsWith(text));
  return starting.length > 0 ? starting : holding;
}

/** What could come next in a half-typed command: its name, a value, or another option. */
export async function suggestions(line: string, table: Table): Promise<Suggestion[]> {
  const command = commandIn(line, table);
  if (!command || line.length === command.name.length + 1) {
    return commandsLike(fold(line.slice(1)), table).map(({ name, description }) => ({
      label: `/${name}`,
      detail: description,
      line: `/${name} `,
    }));
  }
  const typed = typedIn(line, command);
  const last = typed.at(-1);
  const word = /\S*$/.exec(line)?.[0] ?? '';
  const values = last && (word || !last.text) ? await valuesFor(last, command, table) : [];
  const stem = line.slice(0, line.length - word.length);
  const given = typedIn(stem, command).map(({ option }) => option);
  return [
    ...values.map(([value, detail]) => ({ label: value, detail, line: `${line.slice(0, last?.at)}${value} ` })),
    ...command.options
      .filter((option) => !given.includes(option) && option.name.startsWith(word))
      .map(({ name, description, required }) => ({
        label: `${name}:`,
        detail: required ? description : `${description} (optional)`,
        line: `${stem}${name}:`,
      })),
  ];
}
