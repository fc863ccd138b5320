import type { APIError } from '@anthropic-ai/sdk';
import { StageflagError } from '../../errors.ts';
import type { Params } from './layout.ts';
import { type Feature, isClaude } from './models.ts';

/** A failed request, with what to do about it. */
export class Fault extends StageflagError {
  readonly problem: string;
  readonly remedy: string;
  /** Whether the same request may succeed if sent again. */
  readonly passing: boolean;

  constructor(code: string, problem: string, remedy: string, passing = false) {
    super(code, `${problem} ${remedy}`);
    this.problem = problem;
    this.remedy = remedy;
    this.passing = passing;
  }
}

type Server = { origin: string; settings: { stallSeconds: number } };

export const keyRemedy = 'Set ANTHROPIC_API_KEY to a key from https://platform.claude.com/settings/keys.';
export const tryAgain = 'Try again.';

export function stalled({ origin, settings }: Server): Fault {
  const problem = `${origin} sent nothing for ${settings.stallSeconds} s.`;
  return new Fault('model_stalled', problem, 'Try again, or raise stallSeconds for a slow local model.', true);
}

export function unreachable({ origin }: Server): Fault {
  const remedy = 'Check the network, the address (ANTHROPIC_BASE_URL), and that the server is running.';
  return new Fault('model_unreachable', `The connection to ${origin} failed.`, remedy, true);
}

/** Tests by shape, as the SDK's classes are not loaded until the first request. */
export function isApiError(error: unknown): error is APIError {
  return error instanceof Error && 'apiMessage' in error;
}

/** The error itself is left behind: a parser or a local server may quote the prompt in it. */
export function faultOf(error: unknown, model: string, server: Server): Fault {
  if (error instanceof Fault) return error;
  const { origin } = server;
  if (!isApiError(error)) {
    const problem = `The exchange with ${origin} could not be understood (${error instanceof Error && error.name}).`;
    return new Fault('model_failed', problem, 'Check the key, and that the server speaks the Messages API.');
  }
  if (error.name === 'APIConnectionTimeoutError') return stalled(server);
  if (error.name === 'APIConnectionError') return unreachable(server);
  const { status, type } = error;
  if (status === 401 || status === 403) {
    return new Fault('model_key', `${origin} refused the API key for ${model} (${status}).`, keyRemedy);
  }
  if (status === 404) {
    const remedy = 'Check the model name, and that the address does not end in /v1.';
    return new Fault('model_unknown', `${origin} has no model "${model}".`, remedy);
  }
  const problem = `${origin} failed a request to ${model} (${reasonOf(error, model)}).`;
  if (status === 402 || error.errorCode?.endsWith('spend_limit_reached')) {
    return new Fault('model_failed', problem, "Check the account's credit and spend limit.");
  }
  if (status === 429 || status === 503 || status === 529 || type === 'overloaded_error') {
    return new Fault('model_busy', problem, 'It is busy: try again in a moment.', true);
  }
  const passing = status === undefined || status >= 500 || status === 408 || status === 409;
  return new Fault('model_failed', problem, passing ? tryAgain : 'The same request will fail again.', passing);
}

/** Anthropic's explanations name fields and limits. Another server's may hold anything, and are in its own log. */
export function reasonOf({ status, type, apiMessage }: APIError, model: string): string {
  const kind = [status, type].filter(Boolean).join(' ');
  return isClaude(model) && apiMessage ? `${kind}: ${String(apiMessage).slice(0, 300)}` : kind;
}

/** The feature of this request that a 400 objects to. The API has no codes for these, so its words must do. */
export function refusedFeature(error: APIError, params: Params): Feature | undefined {
  if (error.status !== 400) return undefined;
  const words = String(error.apiMessage);
  if (params.tool_choice && /tool_choice/i.test(words)) return 'forcedTool';
  if (params.output_config?.format && /output_config\.format|schema|grammar/i.test(words)) return 'outputFormat';
  const layout = /beta|tool_(addition|removal|reference|definition)|defer_loading|\brole\b|system message/i;
  return layout.test(words) ? 'stableLayout' : undefined;
}
