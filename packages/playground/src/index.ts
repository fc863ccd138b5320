export type { Change, Discord, DiscordOptions, Fault, LoggedRequest, RestRequest } from './discord/discord.ts';
export type { Channel, CommandOptions, Guild, Interaction, Message, Person } from './discord/driver.ts';
