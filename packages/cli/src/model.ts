import { claude, type Model, StageflagError } from '#core';
import { setting } from './settings.ts';

type ModelSettings = { apiKey?: string; baseURL?: string; replyModel?: string; inferenceModel?: string };

/** Missing when nothing says how to reach a model. */
export function modelSettings(): ModelSettings | undefined {
  const [apiKey, baseURL] = [setting('ANTHROPIC_API_KEY'), setting('ANTHROPIC_BASE_URL')];
  if (!apiKey && !baseURL) return undefined;
  return {
    apiKey,
    baseURL,
    replyModel: setting('STAGEFLAG_REPLY_MODEL'),
    inferenceModel: setting('STAGEFLAG_INFERENCE_MODEL'),
  };
}

export function configuredModel(): Model | undefined {
  const settings = modelSettings();
  return settings && claude(settings);
}

export function requireModelSettings(): ModelSettings {
  const settings = modelSettings();
  if (settings) return settings;
  throw new StageflagError(
    'missing_key',
    'ANTHROPIC_API_KEY is not set. Make a key at https://platform.claude.com and put it in .env or the environment. ' +
      'For a local model, set ANTHROPIC_BASE_URL instead. "stageflag play" needs neither.',
  );
}
