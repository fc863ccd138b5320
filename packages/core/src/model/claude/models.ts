import type { Anthropic } from '@anthropic-ai/sdk';

/** Dollars per million tokens. Cache reads cost a tenth of `input` unless stated. */
export type Price = { input: number; output: number; cacheRead?: number };

/** Something that a request can do without, if the server turns out to refuse it. */
export type Feature = 'stableLayout' | 'outputFormat' | 'forcedTool';

export type Traits = {
  id: string;
  price: Price;
  /** Multiplies the price of a request with over 100,000 input tokens. */
  longInput?: number;
  features: Feature[];
  /** Whether cache marks are worth sending. */
  caches: boolean;
  /** The least that the model allows, as players wait for the first word. */
  thinking?: Anthropic.Beta.BetaThinkingConfigParam;
  effort?: 'low';
  /** Added to `max_tokens`, which thinking uses up too. */
  headroom: number;
};

const sonnet = { input: 2, output: 10, cacheRead: 0.1 };
const opus = { input: 4, output: 20, cacheRead: 0.2 };
const dearest = { input: 10, output: 50, cacheRead: 0.25 };

const older = { features: ['outputFormat', 'forcedTool'], caches: true, headroom: 0 } satisfies Partial<Traits>;
const current = {
  features: ['stableLayout', 'outputFormat'],
  caches: true,
  thinking: { type: 'adaptive' },
  effort: 'low',
  headroom: 2000,
} satisfies Partial<Traits>;

// The Models API tells neither prices nor which models take tool changes or a forced tool.
const known = new Map<string, Omit<Traits, 'id'>>([
  ['claude-sonnet-5-5', { ...current, price: sonnet, thinking: { type: 'between_tools' }, headroom: 0 }],
  ['claude-sonnet-5-6', { ...current, price: sonnet }],
  ['claude-opus-5-5', { ...current, price: opus }],
  ['claude-opus-5-6', { ...current, price: opus }],
  ['claude-fable-5-1', { ...current, price: dearest }],
  [
    'claude-haiku-5-5',
    {
      ...current,
      price: { input: 0.1, output: 0.5 },
      longInput: 5,
      features: [...current.features, 'forcedTool'],
      thinking: { type: 'disabled' },
      headroom: 0,
    },
  ],
  ['claude-sonnet-5', { ...older, price: { input: 2, output: 10 }, thinking: { type: 'disabled' } }],
  ['claude-haiku-4-5', { ...older, price: { input: 1, output: 5 } }],
]);

export function isClaude(id: string): boolean {
  return id.startsWith('claude-');
}

/**
 * A model outside the table is sent nothing that it might refuse, and may think for all we know. So that spending caps
 * hold, it is free only on a server that is not `hosted`.
 */
export function traitsOf(id: string, hostPrice: Price | undefined, hosted: boolean): Traits {
  const traits = known.get(id.replace(/-\d{8}$/, '')) ?? {
    price: isClaude(id) || hosted ? dearest : { input: 0, output: 0 },
    features: [isClaude(id) ? 'outputFormat' : 'forcedTool'],
    // Gateways such as OpenRouter put a vendor before the id, and pass the marks on.
    caches: id.includes('claude-'),
    headroom: current.headroom,
  };
  return { ...traits, id, price: hostPrice ?? traits.price };
}
