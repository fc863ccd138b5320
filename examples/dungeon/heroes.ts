import { endTurn, requireTurn } from './initiative.ts';
import { dungeon, type Hero, MAX_HP } from './world.ts';

export const heal = dungeon.tool({
  name: 'heal',
  description: 'When {{ user }} drinks a potion, or uses one to heal or revive another hero. It restores 2d4+4 hp.',
  shortDescription: 'Use one of your potions, on yourself or another hero',
  arguments: { target: dungeon.playerArgument().describe('Who drinks it') },
  when: '!place.vault && $hp > 0',
  reply: false,
  button: { label: 'Heal', emoji: '🧪', style: 'success' },
  run: (e, chat) => {
    const healer = e.player ?? chat.refuse('Only a hero can heal.');
    const { target } = e.arguments;
    const { items } = healer.variables;
    const fighting = chat.hasFlag('place.crypt');
    if (fighting) requireTurn(chat, healer);
    if (!items.includes('potion')) chat.refuse(`${healer.name} has no potion.`);
    if (target.variables.hp === MAX_HP) chat.refuse(`${target.name} is not hurt.`);

    items.splice(items.indexOf('potion'), 1);
    const hp = Math.min(MAX_HP, target.variables.hp + chat.roll('2d4+4').total);
    target.variables.hp = hp;
    if (fighting) endTurn(chat);
    return `${target.name} drinks, and is up to ${hp} hp.`;
  },
});

function sheet({ name, variables: { hp, gold, items } }: Hero): string {
  return `${name}: ${hp}/${MAX_HP} hp, ${gold} gold, ${items.join(', ') || 'an empty pack'}`;
}

export const showParty = dungeon.button({
  name: 'show_party',
  label: 'Party',
  emoji: '🎒',
  run: (e, chat) => e.player?.whisper(chat.players.map(sheet).join('\n')),
});

export const party = dungeon.context({ name: 'party', text: (chat) => chat.players.map(sheet).join('\n') });
