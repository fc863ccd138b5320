import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, StageflagError } from '#core';
import type { Bot } from './bot.ts';
import { Halted, isRefusal } from './errors.ts';

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 30_000;
const TRIES_WHEN_CLOSING = 3;

/** Waits, or less if the plugin closes. */
export async function wait({ closing }: Bot, ms: number): Promise<void> {
  await sleep(ms, undefined, { signal: closing }).catch(() => {});
}

export async function counted<Value>(bot: Bot, request: () => Promise<Value>): Promise<Value> {
  bot.requests++;
  try {
    return await request();
  } finally {
    bot.requests--;
  }
}

/** Whether half a second's worth of requests is waiting. Typing and streamed edits then give way to first words. */
export function isCrowded({ requests, client }: Bot): boolean {
  return requests >= client.rest.options.globalRequestsPerSecond / 2;
}

function isFinal(error: unknown): boolean {
  return (
    isRefusal(error) || error instanceof Halted || (error instanceof StageflagError && error.code !== 'store_failed')
  );
}

/** Repeats a request through an outage of Discord or the store, of any length. Their refusals are thrown. */
export async function withRetries<Value>(bot: Bot, request: (again: boolean) => Promise<Value>): Promise<Value> {
  for (let tries = 0; ; tries++) {
    if (!bot.client.token) throw new Halted();
    try {
      return await counted(bot, () => request(tries > 0));
    } catch (error) {
      if (isRefusal(error, 0) && error.status === 401) {
        bot.engine.logger.error({}, "Discord no longer accepts the bot's token. Restart the bot with a new one.");
        throw new Halted();
      }
      if (isFinal(error)) throw error;
      if (tries === 0) bot.engine.logger.warn({}, `A request failed, and will be repeated: ${messageOf(error)}`);
      if (bot.closing.aborted && tries + 1 >= TRIES_WHEN_CLOSING) throw new Halted();
      await wait(bot, Math.min(FIRST_WAIT_MS * 2 ** tries, LONGEST_WAIT_MS));
    }
  }
}
