import type { Bucket, RateLimits } from '../discord.ts';
import type { Call, Route } from './route.ts';

const DEFAULTS: RateLimits = {
  global: { limit: 50, windowMs: 1000 },
  messages: { limit: 5, windowMs: 5000 },
  webhooks: { limit: 5, windowMs: 2000 },
  reactions: { limit: 1, windowMs: 250 },
  other: { limit: 50, windowMs: 1000 },
};

export interface Verdict {
  headers: Record<string, string>;
  /** Set if the request is over a limit. */
  retryAfterMs?: number;
}

export type Limiter = (route: Route, param: Call['param']) => Verdict;

export function createLimiter(settings: false | Partial<RateLimits> | undefined): Limiter {
  if (settings === false) return () => ({ headers: {} });
  const limits = { ...DEFAULTS, ...settings };
  const windows = new Map<string, { left: number; endsAt: number }>();

  function spend(key: string, { limit, windowMs }: Bucket, now: number): { left: number; endsAt: number } {
    const open = windows.get(key);
    const window = open && open.endsAt > now ? open : { left: limit, endsAt: now + windowMs };
    window.left -= 1;
    windows.set(key, window);
    return window;
  }

  return ({ method, pattern, bucket = 'other' }, param): Verdict => {
    if (param('interaction')) return { headers: {} };
    const now = Date.now();
    // Follow-ups are exempt, and requests with a webhook's token count against the address, not the bot.
    if (!pattern.startsWith('/webhooks/:application')) {
      const { left, endsAt } = spend(param('token') ? 'address' : 'bot', limits.global, now);
      const headers = { 'X-RateLimit-Global': 'true', 'X-RateLimit-Scope': 'global' };
      if (left < 0) return { headers, retryAfterMs: endsAt - now };
    }
    const name = bucket === 'webhooks' || bucket === 'reactions' ? bucket : `${method} ${pattern}`;
    const owner = ['channel', 'guild', 'webhook', 'token'].map(param).join('');
    const { left, endsAt } = spend(`${name} ${owner}`, limits[bucket], now);
    const headers = {
      'X-RateLimit-Bucket': Buffer.from(name).toString('base64url'),
      'X-RateLimit-Limit': String(limits[bucket].limit),
      'X-RateLimit-Remaining': String(Math.max(left, 0)),
      'X-RateLimit-Reset': String(endsAt / 1000),
      'X-RateLimit-Reset-After': String((endsAt - now) / 1000),
    };
    return left < 0
      ? { headers: { ...headers, 'X-RateLimit-Scope': 'user' }, retryAfterMs: endsAt - now }
      : { headers };
  };
}
