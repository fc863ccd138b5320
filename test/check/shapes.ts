import { plant } from './plant.ts';

const range = (count) => Array.from({ length: count }, (_, n) => n);
const flags = range(200).map((n) => `f${n}`);
const f = (n) => flags[n % 200];
const parts = (make) => Object.fromEntries(range(300).map((n) => [`p${n}`, make(n)]));

function tangle(names, extra = () => ({})) {
  let seed = 1;
  const next = (below) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % below;
  };
  const some = (count, joint) =>
    range(count)
      .map(() => (next(2) ? '!' : '') + names[next(names.length)])
      .join(joint);
  return parts((n) => ({ when: some(3, ' && '), setFlags: some(3, ', '), ...extra(n, next) }));
}

const grouped = range(200).map((n) => `g${n % 40}.m${n}`);

/** Scenarios of 300 parts and 200 flags. */
export const SHAPES = {
  toggles: () =>
    plant(
      parts((n) => (n < 200 ? { when: `!${f(n)}`, setFlags: f(n) } : { when: f(n), setFlags: `!${f(n)}` })),
      { flags },
    ),
  chain: () =>
    plant(
      parts((n) => ({ when: n % 200 === 199 ? '' : f(n + 1), setFlags: f(n) })),
      { flags },
    ),
  deadlock: () =>
    plant(
      parts((n) => ({ when: f(n + 1), setFlags: f(n) })),
      { flags },
    ),
  token: () =>
    plant(
      parts((n) => (n < 200 ? { when: f(n), setFlags: `!${f(n)}, ${f(n + 1)}` } : { when: `${f(n)} && ${f(n + 50)}` })),
      { flags, initialFlags: ['f0'] },
    ),
  tangle: () => plant(tangle(flags), { flags }),
  groups: () =>
    plant(
      tangle(grouped, (n) => ({ once: n % 3 === 0 })),
      { flags: grouped },
    ),
  players: () => plant(tangle(flags), { flags: flags.slice(100), player: { flags: flags.slice(0, 100) } }),
  triggers: () =>
    plant(
      tangle(flags, (_, next) => ({ trigger: range(4).map(() => `p${next(300)}`) })),
      { flags },
    ),
  code: () =>
    plant(
      tangle(flags, () => ({ run: (_, chat) => chat.note('Hm.') })),
      { flags },
    ),
};
