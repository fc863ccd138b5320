import { endTurn, fighters, heroToAct, requireTurn, rollInitiative } from './initiative.ts';
import { MONSTERS, nextMonster } from './monsters.ts';
import { type Chat, dungeon } from './world.ts';

export const descend = dungeon.action({
  name: 'descend',
  description: 'When {{ user }} leads the party down the stairs, to descend into the crypt.',
  timing: 'afterUser',
  when: 'place.camp && $hp > 0',
  button: { label: 'Descend', emoji: '🕯️', style: 'primary' },
  setFlags: 'place.crypt',
  run: (_e, chat) => {
    const monster = nextMonster(chat);
    chat.variables.monster_hp = monster.hpPerHero * chat.players.length;
    chat.setRoleEnabled('pedlar', false);
    chat.setRoleEnabled('guide', true);
    chat.event(monster.entrance);
    rollInitiative(chat);
  },
});

export const attack = dungeon.tool({
  name: 'attack',
  description: 'When {{ user }} attacks the monster: strikes, hits, stabs, swings or shoots at it.',
  shortDescription: 'Strike at the monster, on your turn',
  when: 'place.crypt',
  // A press of the button costs no model call. A player who describes the blow gets it narrated.
  reply: false,
  button: { label: 'Attack', emoji: '⚔️', style: 'danger' },
  run: (e, chat) => {
    const hero = e.player ?? chat.refuse('Only a hero can attack.');
    requireTurn(chat, hero);
    const { name, armour } = nextMonster(chat);
    const roll = chat.roll('1d20').total;
    const damage = roll < armour ? 0 : chat.roll(hero.variables.items.includes('sword') ? '2d6' : '1d8').total;
    const left = Math.max(0, chat.variables.monster_hp - damage);
    chat.variables.monster_hp = left;
    if (left > 0) endTurn(chat);
    else winFight(chat);
    return `${hero.name} rolls ${roll} and ${damage > 0 ? `deals ${damage}` : 'misses'}, leaving ${name} ${left} hp.`;
  },
});

export const hesitate = dungeon.event({
  name: 'hesitate',
  notes: 'Keeps the fight going when a player is away.',
  timing: 'timer',
  after: { seconds: 90, sinceFlag: 'waiting' },
  run: (_e, chat) => {
    chat.note(`${heroToAct(chat)?.name} hesitates, and the moment passes.`);
    endTurn(chat);
  },
});

export const battle = dungeon.context({
  name: 'battle',
  when: 'place.crypt',
  text: (chat) => {
    const { monsters_slain, monster_hp } = chat.variables;
    return `The party is fighting ${MONSTERS[monsters_slain]?.name}, which has ${monster_hp} hp left.`;
  },
});

function winFight(chat: Chat): void {
  const { name, loot } = nextMonster(chat);
  const party = fighters(chat);
  for (const hero of party) hero.variables.gold += loot;
  chat.variables.monsters_slain += 1;
  chat.variables.order = [];
  chat.unsetFlag('waiting');

  if (chat.variables.monsters_slain === MONSTERS.length) {
    for (const hero of party) hero.setFlag('champion');
    chat.setFlag('place.vault');
    chat.event(`The party has slain ${name}, and her vault stands open. You win! Claim your titles, champions.`);
  } else {
    chat.variables.sold = [];
    chat.setFlag('place.camp');
    chat.setRoleEnabled('guide', false);
    chat.setRoleEnabled('pedlar', true);
    chat.event(`The party has slain ${name}, and limps back to camp with ${loot} gold each. Nib has new stock.`);
  }
}
