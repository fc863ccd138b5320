import type { Line, ReplyPrompt } from '../model.ts';
import { type Lifetime, readRate, writeRate } from './cost.ts';
import type { Traits } from './models.ts';

/** How a request is marked for the cache. `warm` is whether it should find its prefix there. */
export type Caching = { lifetime: Lifetime; warm: boolean };

const seconds: Record<Lifetime, number> = { '5m': 300, '1h': 3600 };
/** About how much of a prompt is new since the last reply. */
const growth = 0.05;
/** How many blocks the API searches for an entry, from a breakpoint back. */
const lookBack = 20;
const rememberedPrefixes = 200;

/** Decides, from the pace of requests, where writing to the cache will pay for itself. */
export class CachePlanner {
  readonly #now: () => number;
  /** Tool rounds per reply lately. Each sends the prefix again at once, however slow the chat. */
  #toolRounds = 0.5;
  /** When each inference prefix was last sent, and the time before. The stalest comes first. */
  readonly #sent = new Map<string, number[]>();

  constructor(now: () => number) {
    this.#now = now;
  }

  forReply({ gaps, rounds, toolbox }: ReplyPrompt, traits: Traits): Caching | undefined {
    const hasTools = toolbox.offered.length > 0;
    // The average moves around the choice, so that a reply and its first tool round choose alike.
    if (hasTools && rounds.length === 0) this.#toolRounds *= 0.9;
    const lifetime = cheapestLifetime(gaps, hasTools ? this.#toolRounds : 0, readRate(traits));
    if (rounds.length > 0) this.#toolRounds += 0.1;
    if (!lifetime || !traits.caches) return undefined;
    return { lifetime, warm: rounds.length > 0 || (gaps.at(-1) ?? Number.POSITIVE_INFINITY) < seconds[lifetime] };
  }

  /** All chats of a scenario share this prefix. It is cached from the third request in quick succession. */
  forInference(prefix: string, traits: Traits): Caching | undefined {
    const now = this.#now() / 1000;
    const [last = Number.NEGATIVE_INFINITY, before = Number.NEGATIVE_INFINITY] = this.#sent.get(prefix) ?? [];
    this.#sent.delete(prefix);
    this.#sent.set(prefix, [now, last]);
    const [stalest] = this.#sent.keys();
    if (stalest && this.#sent.size > rememberedPrefixes) this.#sent.delete(stalest);
    const busy = now - last < seconds['5m'] && last - before < seconds['5m'];
    return busy && traits.caches ? { lifetime: '5m', warm: true } : undefined;
  }
}

/**
 * Prices each choice as if the coming gaps were like the past ones. Five minutes is the plain way, and is left only
 * for a clear gain, so that one odd gap changes nothing and a wrong guess costs little.
 */
function cheapestLifetime(gaps: number[], toolRounds: number, read: number): Lifetime | undefined {
  const cost = (lifetime: Lifetime): number => {
    // One quick gap is assumed, as a new chat has shown no pace yet.
    const hits = (gaps.filter((gap) => gap < seconds[lifetime]).length + 1) / (gaps.length + 1);
    return hits * (read + growth * writeRate[lifetime]) + (1 - hits) * writeRate[lifetime];
  };
  const short = cost('5m');
  const uncached = 1 + toolRounds * (1 - read);
  if (cost('1h') * 1.5 < Math.min(short, uncached)) return '1h';
  const neverQuick = gaps.length >= 3 && gaps.every((gap) => gap >= seconds['5m']);
  return neverQuick && uncached < writeRate['5m'] ? undefined : '5m';
}

/**
 * Which lines get a breakpoint: the newest, and two further back that find the last reply's entry after a flood of
 * messages. That entry ended just before the newest character line. The fourth breakpoint is the system prompt's.
 */
export function breakpoints(history: Line[]): number[] {
  const newest = history.length - 1;
  const previous = history.findLastIndex((line) => line.from === 'character') - 1;
  const furthest = newest - 2 * lookBack;
  return [newest, newest - lookBack, previous >= 0 ? Math.min(previous, furthest) : furthest];
}
