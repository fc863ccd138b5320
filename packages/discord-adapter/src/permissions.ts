import type { PermissionsString } from 'discord.js';

/** What goes wrong without each permission. */
const LOSSES = {
  ViewChannel: 'I cannot see the messages',
  SendMessages: 'I cannot post',
  SendMessagesInThreads: 'I cannot post',
  ManageWebhooks: 'characters speak through me, under a name prefix',
  EmbedLinks: 'my cards are plain text',
  AttachFiles: 'sounds are left out',
  AddReactions: 'small calls show as a line, not a reaction',
  ReadMessageHistory: 'I cannot react, or catch up after being offline',
} satisfies Partial<Record<PermissionsString, string>>;

export type Permission = keyof typeof LOSSES;

/** All that an invite link should ask for. */
export const neededPermissions: Permission[] = Object.keys(LOSSES) as Permission[];

export function explainLack(permission: Permission): string {
  return `Without the ${permission.replace(/\B(?=[A-Z])/g, ' ')} permission here, ${LOSSES[permission]}.`;
}
