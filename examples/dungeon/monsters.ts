import type { Chat } from './world.ts';

type Monster = { name: string; entrance: string; hpPerHero: number; armour: number; damage: string; loot: number };

/** Hit points grow with the party, and a monster strikes at everyone, so three players fare much as five do. */
export const MONSTERS: Monster[] = [
  {
    name: 'the Brine Rat',
    entrance: 'A rat the size of a pony shakes the salt from its fur.',
    hpPerHero: 7,
    armour: 6,
    damage: '1d4',
    loot: 8,
  },
  {
    name: 'the Pickled Knight',
    entrance: 'A knight climbs out of a barrel, perfectly preserved and very cross.',
    hpPerHero: 10,
    armour: 8,
    damage: '1d6+1',
    loot: 12,
  },
  {
    name: 'the Salt Queen',
    entrance: 'The far wall opens its eyes. The Salt Queen has not had visitors in an age.',
    hpPerHero: 18,
    armour: 8,
    damage: '2d6',
    loot: 100,
  },
];

export function nextMonster(chat: Chat): Monster {
  return MONSTERS[chat.variables.monsters_slain] ?? chat.refuse('Nothing is left to fight.');
}
