import { randomUUID } from 'node:crypto';
import { type APIMessage, RESTJSONErrorCodes as Codes, RequestMethod, Routes } from 'discord.js';
import type { Bot } from '../bot.ts';
import { FORBIDDEN, ignoring, isRefusal } from '../errors.ts';
import type { Place } from '../place.ts';
import { withRetries } from '../requests.ts';
import { isNewer } from '../snowflake.ts';
import { readEmoji, withoutEmoji } from './buttons.ts';
import { type Body, bodyOf, type Content, type Manner } from './content.ts';
import { usernameOf, type Voice } from './voice.ts';
import { type ChannelWebhooks, isLostWebhook, type Webhook } from './webhooks.ts';

/** A message of ours: its id, and the id of the webhook that sent it. */
export type Sent = { id: string; hook?: string };

/** `deleted` is about the message. A message whose webhook is gone is `stuck`: it stays as it is. */
type Edited = 'done' | 'deleted' | 'stuck';

type MessageCall = (method: RequestMethod, body?: Body) => Promise<unknown>;

const BAD_FORM = [Codes.InvalidFormBodyOrContentType, Codes.UnknownEmoji];

/** Sends, edits and deletes in one channel, by the best way that is open. A failed request doubles nothing. */
export class Poster {
  readonly #bot: Bot;
  readonly #place: Place;
  readonly #webhooks: () => ChannelWebhooks;
  /** The newest message that is accounted for, and the newest that the gateway has shown from our webhooks. */
  #known = '0';
  #echo: APIMessage | undefined;

  constructor(bot: Bot, place: Place, webhooks: () => ChannelWebhooks) {
    this.#bot = bot;
    this.#place = place;
    this.#webhooks = webhooks;
  }

  accountFor(id = '0'): void {
    if (isNewer(id, this.#known)) this.#known = id;
  }

  hearEcho(message: APIMessage): void {
    this.#echo = message;
  }

  /** Has a voice's webhook ready before its first words. */
  prepare(voice: Voice): Promise<Webhook | undefined> {
    return this.#place.ifPermitted('ManageWebhooks', () => this.#webhooks().for(voice));
  }

  /** One of the plugin's webhooks, if it still exists. */
  webhookOf(id: string): Promise<Webhook | undefined> {
    return this.#place.ifPermitted('ManageWebhooks', () => this.#webhooks().byId(id));
  }

  /** Gives `undefined` if the bot may not post here at all. */
  async send(content: Content): Promise<Sent | undefined> {
    const self = { name: this.#bot.client.user?.displayName ?? 'Scene' };
    const sent = content.voice
      ? ((await this.#sendAs(content.voice, content)) ?? (await this.sendAsBot(content)))
      : ((await this.sendAsBot(content)) ?? (await this.#sendAs(self, content)));
    if (sent) this.accountFor(sent.id);
    return sent;
  }

  async sendAsBot(content: Content, replyTo?: string): Promise<Sent | undefined> {
    const place = this.#place;
    const nonce = { nonce: randomUUID().slice(-12), enforce_nonce: true };
    const isReply = replyTo && place.may('ReadMessageHistory');
    const message_reference = isReply ? { message_id: replyTo, fail_if_not_exists: false } : undefined;
    const post = (manner: Manner): Promise<Sent> =>
      this.#submit(bodyOf(content, manner), async (body) => {
        const request = { body: { ...body, ...nonce, message_reference }, files: content.file && [content.file] };
        const { id } = (await this.#bot.client.rest.post(Routes.channelMessages(place.id), request)) as APIMessage;
        return { id };
      });
    if (content.file) return place.may(place.sending) ? place.ifPermitted('AttachFiles', () => post('bot')) : undefined;
    const embeds = content.embed && place.may(place.sending);
    const rich =
      embeds &&
      (await place.ifPermitted('EmbedLinks', () => post('bot').catch(ignoring(Codes.CannotSendAnEmptyMessage))));
    return rich || place.ifPermitted(place.sending, () => post('plain'));
  }

  mannerOf({ hook }: Sent, { embed }: Content): Manner {
    return hook ? 'webhook' : embed && this.#place.may('EmbedLinks') ? 'bot' : 'plain';
  }

  async edit(sent: Sent, body: Body): Promise<Edited> {
    try {
      const done = await this.#reach(sent, (call) => this.#submit(body, (patch) => call(RequestMethod.Patch, patch)));
      return done ? 'done' : 'stuck';
    } catch (error) {
      if (isRefusal(error, Codes.UnknownMessage)) return 'deleted';
      throw error;
    }
  }

  async delete(sent: Sent): Promise<void> {
    const remove = (target: Sent): Promise<boolean> =>
      this.#reach(target, (call) =>
        withRetries(this.#bot, () => call(RequestMethod.Delete)).catch(ignoring(Codes.UnknownMessage)),
      );
    const moderates = this.#place.permissions?.has('ManageMessages');
    if (!(await remove(sent)) && sent.hook && moderates) await remove({ id: sent.id });
  }

  /** Says whether the reaction could be added or removed. */
  async react(messageId: string, emoji: string, method: 'put' | 'delete'): Promise<boolean> {
    const { name, id } = readEmoji(emoji) ?? {};
    if (!name || !this.#place.may('ReadMessageHistory')) return false;
    const route = Routes.channelMessageOwnReaction(this.#place.id, messageId, id ? `${name}:${id}` : name);
    const request = (): Promise<boolean> =>
      withRetries(this.#bot, () => this.#bot.client.rest[method](route)).then(() => true);
    return (await this.#place.ifPermitted('AddReactions', request).catch(ignoring())) ?? false;
  }

  async #sendAs(voice: Voice, content: Content, renewed = false): Promise<Sent | undefined> {
    if (content.file && !this.#place.may('AttachFiles')) return undefined;
    const webhook = await this.prepare(voice);
    if (!webhook) return undefined;
    const avatar_url = /^https?:/i.test(voice.avatar ?? '') ? voice.avatar : undefined;
    try {
      const { id, channel_id } = await this.#submit(bodyOf(content, 'webhook'), async (body, again) => {
        const landed = again && (await this.#findLanded(webhook));
        if (landed) return landed;
        return (await this.#bot.webhookRest.request({
          method: RequestMethod.Post,
          fullRoute: Routes.webhook(webhook.id, webhook.token),
          body: { ...body, username: usernameOf(voice), avatar_url },
          files: content.file && [content.file],
          query: this.#query({ wait: 'true' }),
        })) as APIMessage;
      });
      if (channel_id === this.#place.id) return { id, hook: webhook.id };
      // An admin has moved the webhook to another channel.
      await this.delete({ id, hook: webhook.id });
    } catch (error) {
      // Discord's rules for names are not all published, so a refused form is tried again from the bot.
      if (!isLostWebhook(error)) return ignoring(...BAD_FORM, ...FORBIDDEN, Codes.UnknownChannel)(error);
    }
    this.#webhooks().forget();
    return renewed ? undefined : this.#sendAs(voice, content, true);
  }

  /** Webhooks have no nonce. One message is in flight at a time, so any that is not accounted for is that one. */
  async #findLanded(webhook: Webhook): Promise<APIMessage | undefined> {
    const isIt = (message?: APIMessage): boolean =>
      message?.webhook_id === webhook.id && isNewer(message.id, this.#known);
    return isIt(this.#echo) ? this.#echo : (await this.#place.history({ after: this.#known })).find(isIt);
  }

  /** An emoji that the bot may not use would sink the whole message, so the buttons then go without. */
  async #submit<Value>(body: Body, request: (body: Body, again: boolean) => Promise<Value>): Promise<Value> {
    try {
      return await withRetries(this.#bot, (again) => request(body, again));
    } catch (error) {
      const { components = [] } = body;
      const hasEmoji = components.some((row) => row.components.some(({ emoji }) => emoji));
      if (!hasEmoji || !isRefusal(error, ...BAD_FORM)) throw error;
      return this.#submit({ ...body, components: withoutEmoji(components) }, request);
    }
  }

  /** Makes a request about a message of ours, and says whether the message is still within reach. */
  async #reach({ id, hook }: Sent, request: (call: MessageCall) => Promise<unknown>): Promise<boolean> {
    const place = this.#place;
    const { client, webhookRest } = this.#bot;
    if (!hook) {
      const fullRoute = Routes.channelMessage(place.id, id);
      const direct = (): Promise<boolean> =>
        request((method, body) => client.rest.request({ method, fullRoute, body })).then(() => true);
      return (await place.ifPermitted('ViewChannel', direct)) ?? false;
    }
    const webhook = await this.webhookOf(hook);
    if (!webhook) return false;
    try {
      const fullRoute = Routes.webhookMessage(hook, webhook.token, id);
      await request((method, body) => webhookRest.request({ method, fullRoute, body, query: this.#query({}) }));
      return true;
    } catch (error) {
      if (isLostWebhook(error)) this.#webhooks().forget();
      else ignoring(Codes.UnknownChannel)(error);
      return false;
    }
  }

  #query(params: Record<string, string>): URLSearchParams {
    return new URLSearchParams({ ...params, ...(this.#place.parentId && { thread_id: this.#place.id }) });
  }
}
