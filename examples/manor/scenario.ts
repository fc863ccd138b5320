// A murder mystery for three to five players. Play it before you read it, as these files hold the solution.

import { afterTalking, confront, readNotebook, searchRoom } from './clues.ts';
import { accuse, ploughHeard, roadCleared } from './ending.ts';
import { changeRoom, whereabouts } from './rooms.ts';
import { manor } from './world.ts';

const RULES =
  'You have 30 minutes, and one accusation between you: who did it, and what held the poison. Each of you can find ' +
  'two clues, which nobody else sees. Compare notes, and confront a suspect with a clue of your own to make them talk.';

export default manor
  .scenario([
    changeRoom,
    searchRoom,
    confront,
    readNotebook,
    accuse,
    ploughHeard,
    roadCleared,
    ...whereabouts,
    ...afterTalking,
  ])
  .script((chat) => {
    chat.addEventListener('start', () => chat.instructions(RULES));
  });
