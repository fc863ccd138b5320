import { Routes } from 'discord.js';
import type { Bot } from '../bot.ts';
import type { Place } from '../place.ts';
import { counted, isCrowded } from '../requests.ts';

/** Discord shows it for 10 s and cannot be told to stop, so a quick reply goes without. */
const PATIENCE_MS = 400;
const RENEW_MS = 9000;
/** A chat that is deleted mid-reply never says that it has stopped. */
const MOST_RENEWALS = 20;

export type Typing = { start(): void; stop(): void };

export function createTyping(bot: Bot, place: Place): Typing {
  let timer: NodeJS.Timeout | undefined;
  const type = (renewals: number): void => {
    if (renewals < MOST_RENEWALS) timer = setTimeout(type, RENEW_MS, renewals + 1).unref();
    if (isCrowded(bot)) return;
    const request = (): Promise<unknown> => counted(bot, () => bot.client.rest.post(Routes.channelTyping(place.id)));
    bot.work.run('show typing', () => place.ifPermitted(place.sending, request), place.id);
  };
  return {
    start(): void {
      timer ??= setTimeout(type, PATIENCE_MS, 0).unref();
    },
    stop(): void {
      clearTimeout(timer);
      timer = undefined;
    },
  };
}
