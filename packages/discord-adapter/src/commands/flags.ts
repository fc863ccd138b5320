import type { ChatInputCommandInteraction } from 'discord.js';
import type { Json, Moment, Scenario, Snapshot } from '#core';
import { literal } from '../markdown.ts';
import { request, type SceneCaller } from './caller.ts';

type Holdings = Pick<Snapshot, 'flagDetails' | 'variables'>;

function describeFlag({ name, until }: Holdings['flagDetails'][number], now: Moment): string {
  const left = [
    until?.messages !== undefined && `${until.messages - now.messages} messages`,
    until?.seconds !== undefined && `${Math.ceil(until.seconds - now.seconds)} s`,
  ].filter(Boolean);
  return `\`${name}\`${left.length > 0 ? ` (${left.join(' or ')} left)` : ''}`;
}

function describeHoldings({ flagDetails, variables }: Holdings, now: Moment): string[] {
  const flags = flagDetails.map((flag) => describeFlag(flag, now)).sort();
  const values = Object.entries(variables).map(
    ([name, value]) => `\`$${name}\` = ${literal(JSON.stringify(value) ?? 'nothing', 500)}`,
  );
  return [flags.join(', ') || 'No flags are set.', ...values];
}

function describeState(snapshot: Snapshot, only?: string): string {
  const { time, status, players, setAside } = snapshot;
  const holders = players.filter(({ id, flagDetails, variables }) =>
    only ? id === only : flagDetails.length + Object.keys(variables).length > 0,
  );
  return [
    `**The scene** (${status})`,
    ...describeHoldings(snapshot, time),
    ...holders.flatMap((player) => [
      `\n**${literal(player.name)}**${player.present ? '' : ' (away)'}`,
      ...describeHoldings(player, time),
    ]),
    ...setAside.map(
      ({ variable }) => `-# A stored value of \`$${variable}\` no longer fits the scenario, and was set aside.`,
    ),
  ].join('\n');
}

/** Typed text is JSON, except that a string needs no quotes. */
function readValue({ names }: Scenario, variable: string, text: string): Json {
  if (names.variables.get(variable)?.types.includes('string') && !/^(?:".*"|null)$/s.test(text)) return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export async function runFlags(caller: SceneCaller, { options }: ChatInputCommandInteraction): Promise<unknown> {
  const { chat, answer } = caller;
  const flags = options.getString('set') ?? undefined;
  const variable = options.getString('variable')?.trim().replace(/^\$/, '');
  const value = options.getString('value');
  const player = options.getUser('player')?.id;
  if (!variable !== (value === null)) return answer.say('To change a variable, give both `variable` and `value`.');
  const variables = variable && value !== null ? { [variable]: readValue(chat.scenario, variable, value) } : undefined;
  if ((flags || variables) && !(await request(caller, () => chat.adjust({ flags, variables, player }))))
    return undefined;
  return answer.say(describeState(await chat.snapshot(), player));
}
