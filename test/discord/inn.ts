import { defineWorld, z } from 'stageflag';

/** A world with two characters, for the parts that a test needs. */
export function innWorld(more = {}) {
  return defineWorld({
    name: 'inn',
    premise: 'An inn.',
    roles: {
      barkeep: { name: 'Mara', description: 'Dry.', avatar: 'https://example.com/mara.png' },
      bard: { name: 'Pell', description: 'Loud.' },
    },
    flags: ['door_open', 'lit'],
    variables: { pot: z.int().default(0), motto: z.string().default('') },
    player: { variables: { gold: z.int().default(10) } },
    ...more,
  });
}

export const world = innWorld();

export const roll = world.tool({
  name: 'roll_dice',
  description: 'Roll a die.',
  arguments: { sides: z.int().min(2).describe('Faces on the die') },
  emoji: '🎲',
  usableBy: 'players',
  run: (e) => `Rolled ${e.arguments.sides}.`,
});

export const ale = world.button({
  name: 'buy_ale',
  label: 'Ale',
  run: (_e, chat) => {
    chat.variables.gold -= 2;
    chat.note('An ale slides over.');
  },
});

export const bare = world.scenario([]);
