import { defineWorld, z } from 'stageflag';

const tavern = defineWorld({
  name: 'tavern',
  premise:
    'The river is in flood and the ferry will not run before dawn, so everyone is stuck at the Lame Heron. ' +
    'Something keeps knocking in the cellar. Keep replies short, and leave the choices to the players.',
  roles: {
    barkeep: {
      name: 'Odile',
      description:
        'Runs the Lame Heron. A retired smuggler who will bet on anything and admits to nothing. ' +
        'She would part with the cellar key for 5 gold.',
      secret: 'The knocking is Admiral, the prize goose that she won from the duke with loaded dice.',
      greeting:
        'In, before the river follows you. Sit by the fire, ask me for a rumour, or bet some gold on the dice. ' +
        'And whatever you hear, do not ask for the cellar key.',
    },
    goose: {
      name: 'Admiral',
      description: 'A huge goose in a ducal collar. He only honks and hisses, and is understood perfectly.',
      onStage: false,
    },
  },
  flags: ['pose.standing', 'pose.sitting', 'mood.warm', 'mood.sour', 'cellar_open', 'goose_caught'],
  initialFlags: ['pose.standing'],
  variables: { rumours: z.int().default(0) },
  player: { flags: ['tipsy'], variables: { gold: z.int().min(0).default(10) } },
  layers: ['movement', 'mood'],
});

const RUMOURS = [
  'The duke has lost his prize goose, and offers 20 gold for it.',
  'Odile has been buying a great deal of barley for someone with no horse.',
  'A drink steadies the hand. Nobody sober ever caught a goose.',
];

// Actions: a model judges what just happened and picks at most one from each layer.

const sitDown = tavern.action({
  name: 'sit_down',
  description: 'When {{ char }} is asked to sit, take a seat or rest by the fire.',
  shortDescription: 'sit down by the fire',
  layer: 'movement',
  role: 'barkeep',
  when: '!pose.sitting',
  setFlags: 'pose.sitting',
  note: '{{ char }} drags a stool to the fire.',
});

const standUp = tavern.action({
  name: 'stand_up',
  description: 'When {{ char }} is asked to stand, or to get back to work.',
  layer: 'movement',
  role: 'barkeep',
  when: 'pose.sitting',
  setFlags: 'pose.standing',
  note: '{{ char }} goes back behind the bar.',
});

const warmUp = tavern.action({
  name: 'warm_up',
  description: 'When {{ user }} says thanks or sorry, or pays a compliment: lovely, wonderful, the best.',
  layer: 'mood',
  timing: 'afterUser',
  when: '!mood.warm',
  setFlags: 'mood.warm',
  note: '{{ roles.barkeep }} very nearly smiles.',
});

const takeOffence = tavern.action({
  name: 'take_offence',
  description: 'When {{ user }} is rude, or throws an insult: cheat, liar, thief, swill.',
  layer: 'mood',
  timing: 'afterUser',
  when: '!mood.sour',
  setFlags: 'mood.sour',
  note: '{{ roles.barkeep }} puts the dice away. She is waiting for an apology.',
});

// Tools: the character calls them while it writes. Each of the four displays is here.

const rollDice = tavern.tool({
  name: 'roll_dice',
  description: 'Roll a die to settle a question of luck.',
  arguments: { sides: z.int().min(2).max(100).default(20).describe('How many sides the die has') },
  display: 'pill',
  emoji: '🎲',
  usableBy: 'players',
  run: (e, chat) => `The d${e.arguments.sides} shows ${chat.roll(`1d${e.arguments.sides}`).total}.`,
});

const takeBet = tavern.tool({
  name: 'take_bet',
  description: 'When {{ user }} wants to bet, wager or gamble. The higher throw wins, and ties go to the house.',
  arguments: { gold: z.int().min(1).default(2).describe('The stake') },
  display: 'card',
  emoji: '💰',
  usableBy: 'players',
  when: '!mood.sour && $gold > 0',
  run: (e, chat) => {
    const stake = e.arguments.gold;
    if (stake > chat.variables.gold) chat.refuse(`That purse holds only ${chat.variables.gold} gold.`);
    const [guest, house] = [chat.roll('2d6').total, chat.roll('2d6').total];
    chat.variables.gold += guest > house ? stake : -stake;
    return `${e.player?.name} throws ${guest}, the house ${house}. That leaves ${chat.variables.gold} gold.`;
  },
});

const shareRumour = tavern.tool({
  name: 'share_rumour',
  description: 'When {{ user }} asks for a rumour, a rumor, gossip or news.',
  display: 'minimal',
  emoji: '👂',
  role: 'barkeep',
  run: (_e, chat) => {
    const rumour = RUMOURS[chat.variables.rumours++ % RUMOURS.length];
    chat.note(`Word at the bar: ${rumour}`);
    return rumour;
  },
});

const countPurse = tavern.tool({
  name: 'count_purse',
  description: 'Size up the purse of {{ user }}, to learn how much gold or money is left.',
  display: 'hidden',
  run: (e, chat) => {
    e.player?.whisper(`You have ${chat.variables.gold} gold.`);
    return `${chat.variables.gold} gold.`;
  },
});

const sellKey = tavern.tool({
  name: 'sell_key',
  description: 'When {{ user }} asks for the cellar key, or to open or unlock the cellar.',
  shortDescription: 'Buy the cellar key for 5 gold',
  emoji: '🗝️',
  role: 'barkeep',
  approval: 'player',
  when: '!cellar_open && $gold >= 5',
  setFlags: 'cellar_open',
  note: 'The key turns. A goose the size of a barrel bursts out of the cellar and takes the room.',
  run: (_e, chat) => {
    chat.variables.gold -= 5;
    chat.setRoleEnabled('goose', true);
    return 'The cellar is open, and Admiral is loose.';
  },
});

// Buttons and events: rules alone decide these.

const buyAle = tavern.button({
  name: 'buy_ale',
  label: 'Ale (2 gold)',
  emoji: '🍺',
  enabledWhen: '$gold >= 2',
  note: '{{ user }} drains a mug of something brown.',
  run: (e, chat) => {
    chat.variables.gold -= 2;
    chat.setFlag('tipsy', { messages: 10 });
    e.player?.whisper(`You feel equal to anything. You have ${chat.variables.gold} gold left.`);
  },
});

const washMugs = tavern.button({
  name: 'wash_mugs',
  label: 'Wash mugs (+1 gold)',
  emoji: '🧽',
  enabledWhen: '$gold < 5',
  note: '{{ user }} washes mugs, and earns a damp coin.',
  run: (_e, chat) => {
    chat.variables.gold += 1;
  },
});

const grabGoose = tavern.button({
  name: 'grab_goose',
  label: 'Grab the goose',
  emoji: '🪿',
  style: 'danger',
  when: 'cellar_open && !goose_caught',
  run: (e, chat) => {
    const { total } = chat.roll(chat.hasFlag('tipsy') ? '2d20kh1' : '1d20');
    if (total < 15) {
      chat.nextSpeaker('goose');
      return chat.event(`${e.player?.name} lunges (${total}, needs 15) and catches a table leg.`);
    }
    chat.variables.gold += 20;
    chat.setFlag('goose_caught');
    chat.nextSpeaker('barkeep');
    return chat.event(`${e.player?.name} dives (${total}) and comes up with the goose, and the duke's 20 gold reward.`);
  },
});

const knocking = tavern.event({
  name: 'knocking',
  after: { messages: 6 },
  when: '!cellar_open',
  note: { text: 'Three knocks come up through the floor, and then something very like a honk.', narrate: true },
});

// Contexts: what the characters are told while a condition holds.

const contexts = [
  tavern.context({ name: 'seated', when: 'pose.sitting', role: 'barkeep', text: '{{ char }} is sitting by the fire.' }),
  tavern.context({ name: 'warm', when: 'mood.warm', role: 'barkeep', text: '{{ char }} is tempted to confess.' }),
  tavern.context({ name: 'sour', when: 'mood.sour', role: 'barkeep', text: '{{ char }} is offended, and curt.' }),
  tavern.context({ name: 'merry', when: 'tipsy', text: '{{ user }} is tipsy, and it shows.' }),
  tavern.context({ name: 'loose', when: 'cellar_open && !goose_caught', text: 'The goose is wrecking the room.' }),
  tavern.context({ name: 'caught', when: 'goose_caught', text: 'The goose is caught, and goes home at dawn.' }),
];

export default tavern.scenario([
  sitDown,
  standUp,
  warmUp,
  takeOffence,
  rollDice,
  takeBet,
  shareRumour,
  countPurse,
  sellKey,
  buyAle,
  washMugs,
  grabGoose,
  knocking,
  ...contexts,
]);
