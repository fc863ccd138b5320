import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { ChatInputCommandInteraction } from 'discord.js';
import { asText, type Chat, type Entry, shownCall, visibleTo } from '#core';
import { literal } from '../markdown.ts';
import { FILE_BYTES } from '../outbound/content.ts';
import { titleOf } from '../text.ts';
import type { SceneCaller } from './caller.ts';

/** Later lines are indented, so that nobody's text can pass for the next speaker, or for HTML. */
function body(text: string): string {
  return text.trim().replaceAll('<', '&lt;').replaceAll('\n', '  \n> ');
}

function paragraphOf(entry: Entry): string[] {
  if (!visibleTo(entry, 'everyone') || entry.kind === 'sound' || entry.kind === 'failure') return [];
  if (entry.kind === 'player' || entry.kind === 'character')
    return [`**${literal(entry.speaker)}:** ${body(entry.text)}`];
  if (entry.kind !== 'call') return [`> ${body(entry.text)}`];
  const { arguments: args, result } = shownCall(entry);
  const given = Object.entries(args)
    .map(([name, value]) => `${name}: ${asText(value)}`)
    .join(', ');
  return [
    `> **${titleOf(entry.name)}** by ${literal(entry.speaker)}${given && ` (${literal(given, 1000)})`}: ${body(result)}`,
  ];
}

async function asMarkdown(chat: Chat): Promise<string> {
  return `${[`# ${literal(chat.scenario.name)}`, ...(await chat.transcript()).flatMap(paragraphOf)].join('\n\n')}\n`;
}

async function asJson(chat: Chat): Promise<string> {
  const { buttons, approvals, ...state } = await chat.snapshot();
  const record = {
    scenario: chat.scenario.name,
    state,
    summaries: await chat.summaries(),
    transcript: await chat.transcript(),
  };
  return JSON.stringify(record, undefined, 2);
}

export async function exportScene(
  { chat, answer }: SceneCaller,
  { options }: ChatInputCommandInteraction,
): Promise<unknown> {
  const isJson = options.getString('format') === 'json';
  const name = isJson ? 'scene.json' : 'scene.md';
  const data = Buffer.from(await (isJson ? asJson(chat) : asMarkdown(chat)));
  const file = data.length > FILE_BYTES ? { name: `${name}.gz`, data: await promisify(gzip)(data) } : { name, data };
  if (file.data.length > FILE_BYTES)
    return answer.say('The transcript is over the 10 MiB that Discord allows, even compressed.');
  const content = isJson
    ? 'The whole record. It holds secrets, whispers and hidden calls.'
    : 'The scene as the players saw it.';
  return answer.show({ content, file });
}
