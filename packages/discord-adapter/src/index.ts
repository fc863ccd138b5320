export { attach, type Plugin } from './attach.ts';
export { discordProblems } from './commands/problems.ts';
export { readCustomId } from './custom-id.ts';
export { intents, partials } from './intents.ts';
export type { AppTrigger, AttachOptions, ToolCallReport } from './options.ts';
export { neededPermissions } from './permissions.ts';
