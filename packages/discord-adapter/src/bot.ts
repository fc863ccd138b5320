import type { Client } from 'discord.js';
import type { Engine } from '#core';
import type { AttachOptions, CommandNames } from './options.ts';
import type { WebhookRest } from './outbound/webhook-rest.ts';
import type { Work } from './work.ts';

/** What all parts of one attached plugin share. */
export type Bot = {
  client: Client;
  engine: Engine;
  options: AttachOptions;
  names: CommandNames;
  work: Work;
  webhookRest: WebhookRest;
  /** Resolves at login, or when the plugin closes without one. */
  online: Promise<void>;
  closing: AbortSignal;
  /** By input id, ways to answer privately while a command or press is running. Each says if it got through. */
  whisperers: Map<string, (text: string) => Promise<boolean>>;
  /** By scenario, a hash of what its buttons depend on. */
  editions: Map<string, string>;
  /** How many of the plugin's requests are in flight, or waiting for a rate limit. */
  requests: number;
};
