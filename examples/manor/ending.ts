import { z } from 'stageflag';
import { manor } from './world.ts';

const SOLUTION =
  'Ashgrove was about to expose Quill as a fraud. Quill stripped a foxglove, found the cocoa waiting in the hall, ' +
  'and carried it in, so that the blame would fall on the widow.';

export const accuse = manor.tool({
  name: 'accuse',
  description: 'When {{ user }} formally accuses a suspect or demands an arrest, and says what held the poison.',
  shortDescription: 'Name the murderer and the means. The party gets one try',
  arguments: {
    suspect: z.enum(['Crane', 'Vesper', 'Quill']).describe('Who did it'),
    means: z.enum(['port', 'cocoa', 'pills']).describe('What held the poison'),
  },
  role: 'sergeant',
  // It ends the game for everyone, so the game master first checks that the table agrees.
  approval: 'gameMaster',
  once: true,
  button: { label: 'Accuse', emoji: '⚖️', style: 'danger' },
  run: (e, chat) => {
    const { suspect, means } = e.arguments;
    const solved = suspect === 'Quill' && means === 'cocoa';
    chat.story(
      solved
        ? 'Doctor Quill bolts for the door, forgets his cane, and is arrested face down in the snow.'
        : `The case against ${suspect} falls apart in court, while Doctor Quill sails for Lisbon.`,
      { maxSentences: 4 },
    );
    chat.instructions(`${solved ? 'You win.' : 'You lose.'} ${SOLUTION}`);
    chat.end();
    return `${suspect} is under arrest.`;
  },
});

export const ploughHeard = manor.event({
  name: 'plough_heard',
  timing: 'timer',
  after: { seconds: 25 * 60 },
  note: { text: 'The lamps of the snowplough show at the foot of the drive. Five minutes are left.', narrate: true },
});

export const roadCleared = manor.event({
  name: 'road_cleared',
  timing: 'timer',
  after: { seconds: 30 * 60 },
  note: { text: 'The road is clear. One by one the cars leave Harrowmere, and a murderer is in one.', narrate: true },
  run: (_e, chat) => {
    chat.instructions(`You lose. ${SOLUTION}`);
    chat.end();
  },
});
