import type { Part } from 'stageflag';
import { type Chat, dungeon, type Hero } from './world.ts';

type Ware = {
  item: Hero['variables']['items'][number];
  price: number;
  effect: string;
  /** How many there are for each hero, before the first, second and third fight. */
  supply: number[];
};

const WARES: Ware[] = [
  { item: 'potion', price: 4, effect: 'restores 2d4+4 hp', supply: [1, 1, 2] },
  { item: 'shield', price: 6, effect: 'turns more blows aside', supply: [0.5, 0, 0.5] },
  { item: 'sword', price: 9, effect: 'deals 2d6 in place of 1d8', supply: [0, 0.5, 0.5] },
];

function inStock(chat: Chat, { item, supply }: Ware): number {
  const { monsters_slain, sold } = chat.variables;
  // The pedlar packs for three at least, so that the shop is open before anyone has joined.
  const delivered = Math.ceil((supply[monsters_slain] ?? 0) * Math.max(3, chat.players.length));
  return delivered - sold.filter((one) => one === item).length;
}

/** One tool, with a button, for each ware that is left. It follows from the state, so undo puts a ware back. */
export function shop(chat: Chat): Part<'tool'>[] {
  return WARES.filter((ware) => inStock(chat, ware) > 0).map((ware) => {
    const { item, price, effect } = ware;
    return dungeon.tool({
      name: `buy_${item}`,
      description: `When the player buys a ${item} for ${price} gold. It ${effect}.`,
      when: 'place.camp',
      reply: false,
      button: { label: `Buy ${item} (${price} gold, ${inStock(chat, ware)} left)` },
      run: (e) => {
        const { name, variables } = e.player ?? chat.refuse('Only a hero can buy.');
        if (variables.gold < price) chat.refuse(`A ${item} costs ${price} gold, and ${name} has ${variables.gold}.`);
        if (item !== 'potion' && variables.items.includes(item)) chat.refuse(`${name} has a ${item} already.`);
        variables.gold -= price;
        variables.items.push(item);
        chat.variables.sold.push(item);
        return `${name} buys a ${item}, which ${effect}, and has ${variables.gold} gold left.`;
      },
    });
  });
}
