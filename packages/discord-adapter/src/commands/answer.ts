import {
  type APIEmbed,
  type APIInteractionResponse,
  type APIModalInteractionResponseCallbackData,
  type ButtonInteraction,
  type ChatInputCommandInteraction,
  RESTJSONErrorCodes as Codes,
  InteractionResponseType,
  MessageFlags,
  type ModalSubmitInteraction,
  type RawFile,
  RequestMethod,
  Routes,
} from 'discord.js';
import { StageflagError } from '#core';
import type { Bot } from '../bot.ts';
import { isRefusal } from '../errors.ts';
import { NO_PINGS } from '../outbound/content.ts';
import { split } from '../outbound/split.ts';

/** A longer answer comes as a file. */
const MOST_MESSAGES = 4;
const MOST_TRIES = 4;
const ANSWERED_BY_HOST =
  "the bot's own code responded first. Start its listener with `if (await plugin.owns(interaction)) return;`.";

export type Answerable = ChatInputCommandInteraction | ButtonInteraction | ModalSubmitInteraction;
type Private = { content?: string; embeds?: APIEmbed[]; file?: RawFile };

/** The private side of one command or press. Whatever everyone should see goes to the channel instead. */
export class Answer {
  readonly #bot: Bot;
  readonly #interaction: Answerable;
  #acknowledged: Promise<boolean> | undefined;
  /** A command shows "thinking" until it is answered. A press needs no answer. */
  #isThinking = false;

  constructor(bot: Bot, interaction: Answerable) {
    this.#bot = bot;
    this.#interaction = interaction;
  }

  get isThinking(): boolean {
    return this.#isThinking;
  }

  /** Gives false if it came too late. The caller then sees "did not respond", and will try again. */
  acknowledge(): Promise<boolean> {
    if (this.#acknowledged) return this.#acknowledged;
    const interaction = this.#interaction;
    this.#isThinking = !(interaction.isButton() || (interaction.isModalSubmit() && interaction.isFromMessage()));
    return this.#respond(
      this.#isThinking
        ? { type: InteractionResponseType.DeferredChannelMessageWithSource, data: { flags: MessageFlags.Ephemeral } }
        : { type: InteractionResponseType.DeferredMessageUpdate },
    );
  }

  /** A form must be the first response. Gives false if it is too late for that. */
  async ask(form: APIModalInteractionResponseCallbackData): Promise<boolean> {
    if (this.#acknowledged) return false;
    await this.#respond({ type: InteractionResponseType.Modal, data: form });
    return true;
  }

  /** Says whether it got through. After 15 minutes nothing does. */
  async say(text: string): Promise<boolean> {
    const pieces = split(text);
    if (pieces.length > MOST_MESSAGES)
      return this.show({ content: pieces[0], file: { name: 'in-full.md', data: Buffer.from(text) } });
    for (const content of pieces) if (!(await this.show({ content }))) return false;
    return true;
  }

  async show({ file, ...message }: Private): Promise<boolean> {
    if (!(await this.acknowledge())) return false;
    const { client, work } = this.#bot;
    const { applicationId, token, channelId } = this.#interaction;
    const request = { body: { ...message, allowed_mentions: NO_PINGS }, files: file && [file], auth: false };
    const followUp = { ...request, body: { ...request.body, flags: MessageFlags.Ephemeral } };
    const isFirst = this.#isThinking;
    this.#isThinking = false;
    try {
      await (isFirst
        ? client.rest.patch(Routes.webhookMessage(applicationId, token), request)
        : client.rest.post(Routes.webhook(applicationId, token), followUp));
      return true;
    } catch (error) {
      if (!isRefusal(error, Codes.InvalidWebhookToken, Codes.UnknownWebhook))
        work.report('answer privately', error, channelId ?? undefined);
      return false;
    }
  }

  #respond(body: APIInteractionResponse): Promise<boolean> {
    this.#acknowledged = this.#postResponse(body).catch((error) => {
      this.#bot.work.report('acknowledge an interaction', error, this.#interaction.channelId ?? undefined);
      return false;
    });
    return this.#acknowledged;
  }

  /**
   * After the host's own response, which may be public, Discord would show our private answer in its place. So the
   * tries are counted here, since only on a later one can "already acknowledged" mean that ours got through.
   */
  async #postResponse(body: APIInteractionResponse, tries = 1): Promise<true> {
    const fullRoute = Routes.interactionCallback(this.#interaction.id, this.#interaction.token);
    try {
      await this.#bot.webhookRest.request({ method: RequestMethod.Post, fullRoute, body });
    } catch (error) {
      if (!isRefusal(error) && tries < MOST_TRIES) return this.#postResponse(body, tries + 1);
      if (!isRefusal(error, Codes.InteractionHasAlreadyBeenAcknowledged)) throw error;
      if (tries === 1) throw new StageflagError('already_answered', ANSWERED_BY_HOST);
    }
    return true;
  }
}
