export const UNDERSTUDY_NOTICE =
  'The understudy is playing. It is no language model: it only matches your words to the descriptions of actions and tools. ' +
  'For Claude, put ANTHROPIC_API_KEY in .env; for a local model, ANTHROPIC_BASE_URL.';
