import { explain, fold, StageflagError, suggest } from '#core';
import type { Form } from '../workbench/form.ts';
import { commandsAt } from '../workbench/slash.ts';
import { memberOf } from '../workbench/table.ts';
import type { Workbench } from '../workbench/workbench.ts';
import type { Screen } from './screen.ts';

type Direction = (argument: string, workbench: Workbench, screen: Screen) => Promise<Form | string | undefined>;

const HELP = `Type to speak. Also:
  /roll_dice sides:20   use a slash command (Tab completes)
  2                     press a button by its number
  :press Allow          press a button by its label; :allow and :deny are short for two of them
  :as Ben               be someone else (Ana is the game master, and a new name joins as a player)
  :parts                see what is offered now, and why the rest is not
  :skip 90              skip that many seconds
  :undo  :retry         take back the last turn, or have its reply written again
  :help  :quit`;

async function press(label: string, workbench: Workbench, screen: Screen): Promise<Form | undefined> {
  const buttons = screen.buttons();
  const button = buttons.find((one) => label && fold(one.label).startsWith(fold(label)));
  if (button) return workbench.press(button.post, button.id);
  const known =
    buttons.length > 0
      ? suggest(
          label,
          buttons.map((one) => one.label),
        )
      : '';
  throw new StageflagError('not_found', `There is no button "${label}". ${known}`);
}

async function rewind(how: 'undo' | 'retry', workbench: Workbench): Promise<string | undefined> {
  const outcome = await workbench.unlessHeld(workbench.chat()[how]());
  return outcome?.ok === false ? outcome.message : undefined;
}

/** What an author can type after a colon. None of it reaches the channel. */
const DIRECTIONS = new Map<string, Direction>(
  Object.entries({
    help: async (_, { table }) =>
      `${HELP}\nCommands: ${commandsAt(table)
        .map(({ name }) => `/${name}`)
        .join(', ')}`,
    press,
    allow: (_, workbench, screen) => press('Allow', workbench, screen),
    deny: (_, workbench, screen) => press('Deny', workbench, screen),
    undo: (_, workbench) => rewind('undo', workbench),
    retry: (_, workbench) => rewind('retry', workbench),
    async as(name, { table, become }) {
      become(name);
      return `You are ${table.me().person.name}, ${table.me().gameMaster ? 'the game master' : 'a player'}.`;
    },
    async skip(seconds, workbench) {
      await workbench.skip(Number(seconds));
      return `${seconds} seconds pass.`;
    },
    async parts(_, { chat, table }) {
      const parts = await chat().parts(memberOf(table.me()));
      const lines = parts.map(({ part, offer }) =>
        offer.offered ? `  ✓ ${part.name} (${part.kind})` : `  ✗ ${part.name} (${part.kind}) ${explain(offer)}`,
      );
      return lines.join('\n');
    },
  } satisfies Record<string, Direction>),
);

/** Carries out a line, and gives the modal that it opened or something to tell the author. */
export async function perform(line: string, workbench: Workbench, screen: Screen): Promise<Form | string | undefined> {
  const button = screen.numbered(line);
  if (button) return workbench.press(button.post, button.id);
  const [, name, argument = ''] = /^:([a-z]{2,})(?:\s+(.*))?$/s.exec(line) ?? [];
  if (name === undefined) return workbench.type(line);
  const direction = DIRECTIONS.get(name);
  if (direction) return direction(argument, workbench, screen);
  throw new StageflagError('unknown_command', `There is no :${name}. ${suggest(name, DIRECTIONS.keys())} See :help.`);
}
