import type { APIMessage } from 'discord.js';
import type { Role, Scenario } from '#core';
import { literal } from '../markdown.ts';
import { oneLine } from '../text.ts';

const USERNAME_LENGTH = 80;

/** Who a message is from: a character, or the narrator. */
export type Voice = { name: string; avatar?: string };

export function voiceOf(scenario: Scenario, role: string, name = role): Voice {
  return scenario.roles.find(({ key }) => key === role) ?? { name };
}

/** Discord refuses a name that holds "clyde" or "discord". A hair space gets it through, and hardly shows. */
export function usernameOf({ name }: Voice): string {
  return oneLine(name, USERNAME_LENGTH - 10).replace(/c(?=lyde)|d(?=iscord)/gi, '$&\u200a');
}

/** What stands before the text where there is no webhook. */
export function prefixOf({ name }: Voice): string {
  return `**${literal(name)}:**`;
}

export function withPrefix(voice: Voice, text: string): string {
  const needsOwnLine = /^(?:```|[>#-]|\d+\. |\* )/.test(text);
  return `${prefixOf(voice)}${needsOwnLine ? '\n' : ' '}${text}`.trimEnd();
}

/** Whether one of the bot's messages is in this voice. */
export function speaks(voice: Voice, message: APIMessage): boolean {
  return message.webhook_id
    ? message.author.username === usernameOf(voice)
    : message.content.startsWith(prefixOf(voice));
}

export function roleOf(scenario: Scenario, message: APIMessage): Role | undefined {
  return scenario.roles.find((role) => speaks(role, message));
}
