import { RESTJSONErrorCodes as Codes, DiscordAPIError } from 'discord.js';

export const STORE_FAILED = 'I cannot reach my storage, so that may not have been saved. Try again in a moment.';

export const FORBIDDEN = [Codes.MissingPermissions, Codes.MissingAccess];

/** The plugin closed while Discord or the store was failing. What is left to do waits for the next start. */
export class Halted extends Error {}

/** Whether Discord answered no, with one of these codes if any are given. */
export function isRefusal(error: unknown, ...codes: number[]): error is DiscordAPIError {
  return error instanceof DiscordAPIError && (codes.length === 0 || codes.includes(Number(error.code)));
}

/** For `.catch`: these refusals give `undefined`. */
export function ignoring(...codes: number[]): (error: unknown) => undefined {
  return (error: unknown): undefined => {
    if (!isRefusal(error, ...codes)) throw error;
  };
}
