import { type ChatOf, defineWorld, type PlayerOf, z } from 'stageflag';

export const MAX_HP = 14;

export const dungeon = defineWorld({
  name: 'dungeon',
  premise:
    'Three monsters guard the Salt Crypt, each below the last. The players camp at its mouth between fights. ' +
    'Keep replies short. Only tools deal damage, heal, or move gold and goods.',
  roles: {
    pedlar: {
      name: 'Nib',
      description: 'A goblin pedlar who has outlived a great many customers. He gives no credit and no discounts.',
      greeting: 'Heroes! Lovely. Buy a potion before you go down. The last lot did not, and these are their boots.',
    },
    guide: {
      name: 'Wick',
      description: "The ghost in the party's lantern. He cannot fight, and describes every blow with gloomy relish.",
      onStage: false,
    },
  },
  flags: ['place.camp', 'place.crypt', 'place.vault', 'waiting'],
  initialFlags: ['place.camp'],
  variables: {
    monsters_slain: z.int().default(0),
    monster_hp: z.int().default(0),
    /** The fighters' ids, starting with whoever acts now. `null` is the monster. */
    order: z.array(z.string().nullable()).default([]),
    /** What has been bought since the pedlar last restocked. */
    sold: z.array(z.string()).default([]),
  },
  player: {
    flags: ['champion'],
    variables: {
      hp: z.int().min(0).max(MAX_HP).default(MAX_HP),
      gold: z.int().min(0).default(10),
      items: z.array(z.enum(['potion', 'sword', 'shield'])).default([]),
    },
  },
  // This gives `chat.host` its type, and stands in where there is no bot. The real one is in bot.ts.
  host: { async grantChampionRole(_serverId: string | undefined, _memberId: string): Promise<void> {} },
});

export type Chat = ChatOf<typeof dungeon>;
export type Hero = PlayerOf<typeof dungeon>;
