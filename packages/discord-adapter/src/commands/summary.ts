import type { ChatInputCommandInteraction, ModalSubmitInteraction } from 'discord.js';
import { fold, type Scenario, type Summary, suggest } from '#core';
import { customId } from '../custom-id.ts';
import { literal } from '../markdown.ts';
import { split } from '../outbound/split.ts';
import { GAME_MASTERS_ONLY, request, type SceneCaller } from './caller.ts';
import { FIELD_LENGTH, field, fieldValues, MOST_FIELDS, textBox } from './form.ts';

function headingOf({ roles }: Scenario, { role, secret }: Omit<Summary, 'text'>): string {
  const name = roles.find(({ key }) => key === role)?.name ?? role;
  if (name === undefined) return 'The story so far';
  return secret ? `What only ${name} knows` : `What ${name} remembers`;
}

export async function runSummary(
  { chat, answer }: SceneCaller,
  { options }: ChatInputCommandInteraction,
): Promise<unknown> {
  const { scenario } = chat;
  const typed = options.getString('character');
  const index = scenario.roles.findIndex(
    ({ key, name }) => typed !== null && (key === typed || fold(name) === fold(typed)),
  );
  if (typed !== null && index < 0) {
    return answer.say(
      `There is no character "${literal(typed)}". ${suggest(
        typed,
        scenario.roles.map(({ name }) => name),
      )}`,
    );
  }
  const role = scenario.roles[index]?.key;
  const summaries = await chat.summaries();
  if (!options.getBoolean('edit')) {
    const shown = summaries.filter(
      (summary) => summary.text && (role === undefined || (summary.role ?? role) === role),
    );
    const sections = shown.map((summary) => `**${literal(headingOf(scenario, summary))}**\n${summary.text}`);
    return answer.say(
      sections.join('\n\n') || 'There is no summary yet. One is written when the scene has grown long.',
    );
  }
  const secret = options.getBoolean('secret') ?? false;
  if (secret && role === undefined) return answer.say('Say whose secrets you mean, with `character`.');
  const find = (whose?: string): Summary | undefined =>
    summaries.find((summary) => summary.role === whose && summary.secret === secret);
  const [first = '', ...rest] = split((find(role) ?? find())?.text ?? '', FIELD_LENGTH);
  const components = [first, ...rest].map((text, page) =>
    field(page === 0 ? headingOf(scenario, { role, secret }) : 'Continued', textBox(`text${page}`, false, text)),
  );
  if (components.length > MOST_FIELDS) return answer.say('That summary is too long for a form.');
  const form = { custom_id: customId('summary', `${index}:${secret}`), title: 'Edit the summary', components };
  return (await answer.ask(form)) || answer.say('That took too long to open. Try again.');
}

export async function saveSummary(
  caller: SceneCaller,
  subject: string,
  interaction: ModalSubmitInteraction,
): Promise<unknown> {
  const { chat, answer, player } = caller;
  if (!player.gameMaster) return answer.say(GAME_MASTERS_ONLY);
  const [index, secret] = subject.split(':');
  const text = fieldValues(interaction)
    .flatMap(([, values]) => values)
    .join('\n\n')
    .trim();
  const summary = { text, role: chat.scenario.roles[Number(index)]?.key, secret: secret === 'true' };
  return (await request(caller, () => chat.setSummary(summary))) && answer.say('The summary is saved.');
}
