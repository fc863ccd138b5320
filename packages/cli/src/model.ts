import { type ClaudeOptions, claude, type Model, probeClaude, StageflagError } from '#core';
import { setting } from './settings.ts';

/** `claude()` reads the key and the address from the environment itself. */
export function modelOptions(): ClaudeOptions {
  return { replyModel: setting('STAGEFLAG_REPLY_MODEL'), inferenceModel: setting('STAGEFLAG_INFERENCE_MODEL') };
}

/** Missing when nothing says how to reach a model. */
export function configuredModel(): Model | undefined {
  const reachable = ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'ANTHROPIC_BASE_URL'].some(setting);
  return reachable ? claude(modelOptions()) : undefined;
}

/** Throws unless the key and the models work, as far as that can be told without spending. */
export async function requireModel(): Promise<void> {
  const failure = (await probeClaude(modelOptions())).find(({ ok }) => !ok);
  if (failure) throw new StageflagError('bad_model', `${failure.detail} ${failure.remedy}`);
}
