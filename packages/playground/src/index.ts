export type { Change, Discord, DiscordOptions, Fault, LoggedRequest, RestRequest } from './discord/discord.ts';
export type { Channel, CommandOptions, Guild, Interaction, Message, Person } from './discord/driver.ts';
export { startDiscord } from './discord/start.ts';
export { play } from './play.ts';
export type { Called, Move, Recording } from './workbench/recording.ts';
export type { Source } from './workbench/workbench.ts';
