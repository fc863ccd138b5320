// A dungeon crawl for three to five players.

import { attack, battle, descend, hesitate } from './fight.ts';
import { heal, party, showParty } from './heroes.ts';
import { shop } from './shop.ts';
import { claimTitle, vaultCloses } from './vault.ts';
import { dungeon } from './world.ts';

const RULES =
  'Slay three monsters to win. Wounds last until a potion mends them, and only a friend can revive the fallen. ' +
  'Say something to join, and wait for everyone before you descend.';

export default dungeon
  .scenario([descend, attack, heal, showParty, claimTitle, hesitate, vaultCloses, battle, party])
  .script((chat) => {
    chat.setActions('shop', () => shop(chat));
    chat.addEventListener('start', () => chat.instructions(RULES));
  });
