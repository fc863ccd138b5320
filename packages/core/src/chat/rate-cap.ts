import type { Clock } from '../clock.ts';
import type { Head } from '../state/head.ts';
import { type Refusal, refusal } from '../state/outcome.ts';

const MINUTE = 60_000;

type Arrival = Head['recent'][number];

export type RateCap = {
  /** Refuses a player who has had their share of this minute, in any chat. */
  check(player: string): Refusal | undefined;
  /** Counting an input twice does no harm, so a chat counts its latest ones whenever it is loaded. */
  count(arrival: Arrival): void;
};

export function rateCap(clock: Clock, perMinute: number): RateCap {
  // Ordered by each player's latest input, so those who have gone quiet are at the front.
  const players = new Map<string, { arrivals: Arrival[]; toldAt: number }>();
  const isRecent = ({ at }: Pick<Arrival, 'at'>): boolean => clock.now() - at < MINUTE;
  return {
    check(player: string): Refusal | undefined {
      const known = players.get(player);
      if (!known || known.arrivals.filter(isRecent).length < perMinute) return undefined;
      const repeated = isRecent({ at: known.toldAt });
      if (!repeated) known.toldAt = clock.now();
      return {
        ...refusal('rate_limited', `That is more than ${perMinute} in a minute, so it was not heard. Wait a moment.`),
        repeated,
      };
    },
    count(arrival: Arrival): void {
      if (perMinute === Infinity || !isRecent(arrival)) return;
      const { arrivals = [], toldAt = -Infinity } = players.get(arrival.player) ?? {};
      players.delete(arrival.player);
      players.set(arrival.player, {
        toldAt,
        arrivals: [...arrivals.filter((one) => isRecent(one) && one.id !== arrival.id), arrival],
      });
      for (const [player, quiet] of players) {
        if (quiet.arrivals.some(isRecent)) break;
        players.delete(player);
      }
    },
  };
}
