import { type Client, type InternalRequest, REST, RESTEvents } from 'discord.js';

/** For requests that carry a webhook's or an interaction's token. Discord counts those apart from the bot's own 50 a second. */
export type WebhookRest = { request(request: InternalRequest): Promise<unknown>; close(): void };

/**
 * The Client's REST repeats a request that failed, and would post a webhook's message twice. This one does not.
 * It goes through the Client's agent, and its rate limits reach the Client's listeners.
 */
export function createWebhookRest(client: Client): WebhookRest {
  const rest = new REST({ ...client.rest.options, retries: 0 });
  rest.on(RESTEvents.RateLimited, (limit) => void client.rest.emit(RESTEvents.RateLimited, limit));
  rest.on(RESTEvents.InvalidRequestWarning, (count) => void client.rest.emit(RESTEvents.InvalidRequestWarning, count));
  return {
    request: (request: InternalRequest) => {
      rest.agent = client.rest.agent;
      return rest.request({ ...request, auth: false });
    },
    close(): void {
      rest.clearHashSweeper();
      rest.clearHandlerSweeper();
    },
  };
}
