import type { Chat } from '#core';

function dollars(amount: number, cap?: number): string {
  const spent = `$${amount.toFixed(amount > 0 && amount < 1 ? 4 : 2)}`;
  return cap === undefined ? spent : `${spent} of $${cap.toFixed(2)}`;
}

/** Anyone can be a game master in a server of their own, so what the whole bot spends is left out. */
export function describeUsage(usage: Awaited<ReturnType<Chat['usage']>>): string {
  const { input, output, cacheRead, cacheWrite, requests, today } = usage;
  const count = (number: number): string => number.toLocaleString('en');
  const read = input + cacheRead + cacheWrite;
  return [
    `**This scene:** ${dollars(usage.dollars)} for ${count(requests)} requests`,
    `Tokens: ${count(read)} in, ${count(output)} out`,
    `Cache: ${count(cacheRead)} read (${Math.round((100 * cacheRead) / (read || 1))}% of the input), ${count(cacheWrite)} written`,
    `**This server today:** ${dollars(today.server, today.serverCap)}`,
    '-# Days are in UTC.',
  ].join('\n');
}
