/** What the API documents of a model. Kept apart from the product's own table, so that each checks the other. */
export type Spec = {
  /** Dollars per million tokens: input, output, cache read. */
  rates: [number, number, number];
  /** Every rate is multiplied by this when the input is over 100,000 tokens. */
  longInput?: number;
  minCached: number;
  /** The accepted thinking types. The first is what a request that names none gets. */
  thinking: string[];
  effort: boolean;
  forcedTool: boolean;
  /** Whether `messages` may hold the system role and tool changes. */
  midConversation: boolean;
};

const current = { minCached: 512, thinking: ['adaptive'], effort: true, forcedTool: false, midConversation: true };
const optionalThinking = { ...current, thinking: ['adaptive', 'disabled'], forcedTool: true };

export const specs: Record<string, Spec> = {
  'claude-sonnet-5-6': { ...current, rates: [2, 10, 0.1] },
  'claude-sonnet-5-5': { ...current, rates: [2, 10, 0.1], thinking: ['adaptive', 'between_tools'] },
  'claude-haiku-5-5': { ...optionalThinking, rates: [0.1, 0.5, 0.01], longInput: 5 },
  'claude-opus-5-6': { ...current, rates: [4, 20, 0.2] },
  'claude-opus-5-5': { ...current, rates: [4, 20, 0.2] },
  'claude-fable-5-1': { ...current, rates: [10, 50, 0.25] },
  'claude-sonnet-5': { ...optionalThinking, rates: [2, 10, 0.2], minCached: 1024, midConversation: false },
  'claude-haiku-4-5': {
    rates: [1, 5, 0.1],
    minCached: 4096,
    thinking: ['disabled', 'enabled'],
    effort: false,
    forcedTool: true,
    midConversation: false,
  },
};

/** Whatever a local server has loaded: free, and never cached. */
export const localSpec: Spec = {
  rates: [0, 0, 0],
  minCached: Number.POSITIVE_INFINITY,
  thinking: ['disabled'],
  effort: false,
  forcedTool: true,
  midConversation: false,
};

export function modelInfo(id: string): object {
  return {
    type: 'model',
    id,
    display_name: id,
    created_at: '2026-01-01T00:00:00Z',
    lifecycle: 'active',
    deprecated_at: null,
    retires_at: null,
    capabilities: null,
  };
}
