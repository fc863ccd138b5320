import { nextMonster } from './monsters.ts';
import type { Chat, Hero } from './world.ts';

/** Those who went down the stairs. Leaving the scene is no escape, and a latecomer waits for the next fight. */
export function fighters(chat: Chat): Hero[] {
  return chat.variables.order.flatMap((id) => (id && chat.player(id)) || []);
}

/** Missing when it is the monster's turn. */
export function heroToAct(chat: Chat): Hero | undefined {
  const [id] = chat.variables.order;
  return id ? chat.player(id) : undefined;
}

export function requireTurn(chat: Chat, hero: Hero): void {
  const next = heroToAct(chat);
  if (next?.id !== hero.id) chat.refuse(`It is ${next?.name}'s turn.`);
}

export function rollInitiative(chat: Chat): void {
  const rolls = [...chat.players, { id: null, name: nextMonster(chat).name }]
    .map(({ id, name }) => ({ id, name, roll: chat.roll('1d20').total }))
    .sort((a, b) => b.roll - a.roll);
  chat.variables.order = rolls.map(({ id }) => id);
  chat.note(`Initiative: ${rolls.map(({ name, roll }) => `${name} ${roll}`).join(', ')}.`);
  beginTurn(chat);
}

export function endTurn(chat: Chat): void {
  const { order } = chat.variables;
  chat.variables.order = [...order.slice(1), ...order.slice(0, 1)];
  beginTurn(chat);
}

/** Plays the monster's turn and skips the fallen, until a hero can act or none is left. */
function beginTurn(chat: Chat): void {
  const hero = heroToAct(chat);
  if (!hero) monsterStrikes(chat);

  if (fighters(chat).every(({ variables }) => variables.hp === 0)) {
    chat.note('The lantern goes out. Nib will be down later for the boots. You lose.', { narrate: true });
    chat.end();
  } else if (hero && hero.variables.hp > 0) {
    // Setting the flag again restarts the timer that counts from it.
    chat.setFlag('waiting');
    hero.notify(`Your turn. You have ${hero.variables.hp} hp.`);
  } else {
    endTurn(chat);
  }
}

function monsterStrikes(chat: Chat): void {
  const monster = nextMonster(chat);
  const standing = fighters(chat).filter(({ variables }) => variables.hp > 0);
  const blows = standing.map(({ name, variables }) => {
    if (chat.roll('1d20').total < (variables.items.includes('shield') ? 14 : 9)) return `${name} dodges`;
    const damage = chat.roll(monster.damage).total;
    variables.hp = Math.max(0, variables.hp - damage);
    return variables.hp > 0 ? `${name} takes ${damage}` : `${name} falls`;
  });
  chat.note(`It is the turn of ${monster.name}: ${blows.join(', ')}.`);
}
