import { setTimeout as sleep } from 'node:timers/promises';
import type { ModelRequest } from '../model.ts';
import { type Answer, answerOf } from './answer.ts';
import type { Connection } from './connection.ts';
import { priced } from './cost.ts';
import { faultOf, isApiError, reasonOf, refusedFeature, stalled, unreachable } from './faults.ts';
import { type Attempt, Gathering, type TextEvent } from './gathering.ts';
import { type Feature, isClaude, type Traits } from './models.ts';

/** `build` is called again if the server refuses a feature. A `live` job yields its text as it comes. */
type Job = { model: string; build(traits: Traits): Attempt; live?: boolean };

/** A player would rather hear that the model is busy than wait longer than this. */
const longestWaitMs = 20_000;

const fallbacks: Record<Feature, string> = {
  stableLayout: 'The server refused the cache-stable layout. Going on with the plain one, which costs more.',
  outputFormat: 'The server refused the output format. Actions are picked through a tool from now on.',
  forcedTool: 'The server refused a forced tool. The model is only asked to call it from now on.',
};

/** Gets one answer, sending the request again for as long as no text has been handed on and that may help. */
export async function* exchange(
  connection: Connection,
  { model, build, live }: Job,
  request: ModelRequest,
): AsyncGenerator<TextEvent, Answer> {
  const { signal } = request;
  const transport = await connection.transport();
  const mayBeReasoning = !isClaude(model);
  for (let failures = 0; ; ) {
    signal.throwIfAborted();
    const traits = connection.traits(model);
    const attempt = build(traits);
    const response = new Gathering();
    const cut = new AbortController();
    const stop = (): void => cut.abort();
    let watchdog: NodeJS.Timeout | undefined;
    let billable = true;
    let spoke = false;
    let error: unknown;
    signal.addEventListener('abort', stop);
    try {
      const stream = await transport.stream(attempt.params, cut.signal);
      let listening = true;
      // Time that our own reader takes over a delta is no stall.
      watchdog = setTimeout(() => listening && stop(), connection.settings.stallSeconds * 1000);
      for await (const events of stream) {
        const delta = events.map((event) => response.take(event)).join('');
        if (live && delta) {
          spoke = true;
          listening = false;
          yield mayBeReasoning ? { type: 'text', delta, mayBeReasoning } : { type: 'text', delta };
          listening = true;
          signal.throwIfAborted();
        }
        watchdog.refresh();
      }
      if (response.stop) return answerOf(response.drafts, response.stop, model);
      error = unreachable(connection);
    } catch (thrown) {
      error = cut.signal.aborted ? stalled(connection) : thrown;
      billable = response.begun || faultOf(error, model, connection).code === 'model_stalled';
    } finally {
      clearTimeout(watchdog);
      signal.removeEventListener('abort', stop);
      if (billable) request.spend(priced(response.tokens(attempt), traits));
    }

    signal.throwIfAborted();
    if (fellBack(connection, error, traits, attempt)) continue;
    const fault = faultOf(error, model, connection);
    const wait = waitAfter(error, failures);
    if (spoke || !fault.passing || failures++ >= connection.settings.retries || wait > longestWaitMs) throw fault;
    await sleep(wait, undefined, { signal }).catch(() => signal.throwIfAborted());
  }
}

/** An exchange whose text nobody reads until it is whole. */
export async function complete(connection: Connection, job: Omit<Job, 'live'>, request: ModelRequest): Promise<Answer> {
  const steps = exchange(connection, job, request);
  for (;;) {
    const step = await steps.next();
    if (step.done) return step.value;
  }
}

function fellBack(connection: Connection, error: unknown, { id, features }: Traits, { params }: Attempt): boolean {
  if (!isApiError(error)) return false;
  const feature = refusedFeature(error, params);
  if (!feature || !features.includes(feature)) return false;
  if (connection.giveUp(id, feature)) {
    connection.logger.warn({ model: id, feature, reason: reasonOf(error, id) }, fallbacks[feature]);
  }
  return true;
}

function waitAfter(error: unknown, failures: number): number {
  const asked = isApiError(error) ? Number.parseFloat(error.headers?.get('retry-after') ?? '') : Number.NaN;
  return asked >= 0 ? asked * 1000 : Math.min(500 * 2 ** failures, 8000) * (1 - Math.random() / 4);
}
