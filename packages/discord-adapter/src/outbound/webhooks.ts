import { type APIWebhook, RESTJSONErrorCodes as Codes, Routes } from 'discord.js';
import type { Bot } from '../bot.ts';
import { ignoring, isRefusal } from '../errors.ts';
import { shortHash } from '../hash.ts';
import { withRetries } from '../requests.ts';
import type { Voice } from './voice.ts';

const NAME = 'stageflag';
/** A channel holds 15, and other bots need some. */
const MOST_WEBHOOKS = 8;
const CROWDED = [Codes.MaximumNumberOfWebhooksReached, Codes.MaximumNumberOfWebhooksPerGuildReached];
const BAD_PICTURE = [Codes.InvalidFormBodyOrContentType, Codes.RequestEntityTooLarge];

export type Webhook = { id: string; token: string; name: string };

const names = new WeakMap<Voice, string>();

/** A message's avatar must be a URL. A picture that is only data gets a webhook of its own, named for its hash. */
function nameFor(voice: Voice): string {
  if (!voice.avatar?.startsWith('data:')) return NAME;
  const name = names.get(voice) ?? `${NAME} ${shortHash(voice.avatar)}`;
  names.set(voice, name);
  return name;
}

/** The plugin's webhooks in one channel, shared with its threads. The host's own webhooks are left alone. */
export class ChannelWebhooks {
  readonly #bot: Bot;
  readonly #channelId: string;
  readonly #byName = new Map<string, Promise<Webhook | undefined>>();
  #listed: Promise<Webhook[]> | undefined;

  constructor(bot: Bot, channelId: string) {
    this.#bot = bot;
    this.#channelId = channelId;
  }

  /** Finds or makes the one that a voice speaks through. Gives `undefined` if the channel has no room for one. */
  for(voice: Voice): Promise<Webhook | undefined> {
    const name = nameFor(voice);
    const known = this.#byName.get(name);
    if (known) return known;
    const found = this.#find(name, voice);
    this.#byName.set(name, found);
    found.catch(() => this.#byName.delete(name));
    return found;
  }

  async byId(id: string): Promise<Webhook | undefined> {
    return (await this.#list()).find((webhook) => webhook.id === id);
  }

  /** After Discord has said that one is gone. */
  forget(): void {
    this.#listed = undefined;
    this.#byName.clear();
  }

  #list(): Promise<Webhook[]> {
    const { client } = this.#bot;
    this.#listed ??= withRetries(this.#bot, () => client.rest.get(Routes.channelWebhooks(this.#channelId))).then(
      (all) =>
        (all as APIWebhook[]).flatMap(({ id, token, name, application_id }) =>
          token && name?.split(' ')[0] === NAME && application_id === client.application?.id ? { id, token, name } : [],
        ),
      (error) => {
        this.#listed = undefined;
        throw error;
      },
    );
    return this.#listed;
  }

  async #find(name: string, voice: Voice): Promise<Webhook | undefined> {
    const ours = await this.#list();
    const found = ours.find((webhook) => webhook.name === name);
    if (found) return found;
    if (name === NAME) return this.#create(name).catch(ignoring(...CROWDED));
    const roomy = (await this.#dropOldPictures(ours)) < MOST_WEBHOOKS;
    const made = roomy && (await this.#create(name, voice.avatar).catch(ignoring(...CROWDED, ...BAD_PICTURE)));
    return made || this.for({ name: voice.name });
  }

  /** Gives the number that stay. */
  async #dropOldPictures(ours: Webhook[]): Promise<number> {
    const voices = this.#bot.engine.scenarios.flatMap(({ roles, narrator }) => [...roles, narrator]);
    const wanted = new Set([NAME, ...voices.map(nameFor)]);
    for (const old of ours.filter(({ name }) => !wanted.has(name))) {
      ours.splice(ours.indexOf(old), 1);
      await this.#bot.client.rest.delete(Routes.webhook(old.id)).catch(ignoring(Codes.UnknownWebhook));
    }
    return ours.length;
  }

  async #create(name: string, avatar?: string): Promise<Webhook> {
    const { client } = this.#bot;
    return withRetries(this.#bot, async (again) => {
      if (again) this.#listed = undefined;
      const ours = await this.#list();
      const landed = ours.find((webhook) => webhook.name === name);
      if (landed) return landed;
      const { id, token } = (await client.rest.post(Routes.channelWebhooks(this.#channelId), {
        body: { name, avatar },
      })) as Webhook;
      ours.push({ id, token, name });
      return { id, token, name };
    });
  }
}

export function isLostWebhook(error: unknown): boolean {
  return isRefusal(error, Codes.UnknownWebhook, Codes.InvalidWebhookToken);
}
