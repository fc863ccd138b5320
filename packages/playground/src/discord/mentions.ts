import type { Message } from './driver.ts';
import { textDisplays } from './rules/components.ts';
import type { World } from './world.ts';

export type Allowed = Partial<Record<'parse' | 'users' | 'roles', string[] | null>> & {
  replied_user?: boolean | null;
};

/** What applies without `allowed_mentions`, to ordinary messages and to those of webhooks and interactions. */
export const ALL_MENTIONS: Allowed = { parse: ['users', 'roles', 'everyone'], replied_user: true };
export const USER_MENTIONS: Allowed = { parse: ['users'] };

/** Reads the mentions afresh. Every sender is taken to be allowed to mention everyone, which is the worst case. */
export function withMentions(world: World, message: Message, allowed: Allowed): Message {
  const text = [message.content, ...textDisplays(message.components)].join('\n');
  const mentioned = (kind: 'users' | 'roles', pattern: RegExp): string[] =>
    [...new Set(text.match(pattern))].filter((id) => allowed.parse?.includes(kind) || allowed[kind]?.includes(id));
  const repliedTo = allowed.replied_user ? message.referenced_message?.author.id : undefined;
  const users = new Set([...mentioned('users', /(?<=<@!?)\d+(?=>)/g), ...(repliedTo ? [repliedTo] : [])]);
  const roles = mentioned('roles', /(?<=<@&)\d+(?=>)/g);
  const everyone = Boolean(allowed.parse?.includes('everyone')) && /@(everyone|here)/.test(text);
  return {
    ...message,
    mentions: [...users].flatMap((id) => world.users.get(id) ?? []),
    mention_roles: roles,
    mention_everyone: everyone,
    pings: [...message.pings, ...users, ...roles, ...(everyone ? ['everyone'] : [])],
  };
}
