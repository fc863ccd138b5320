import { z } from 'stageflag';
import { manor } from './world.ts';

export type Room = 'study' | 'library' | 'conservatory' | 'pantry';
type Suspect = { role: 'butler' | 'widow' | 'doctor'; room: Room; evidence: string; admission: string };

/** Where each suspect waits, and the clue that makes them talk. */
export const SUSPECTS: Suspect[] = [
  {
    role: 'butler',
    room: 'pantry',
    evidence: 'glass',
    admission: 'The glass is mine. I had two from that decanter after I found him, for the shock, and I am quite well.',
  },
  {
    role: 'widow',
    room: 'conservatory',
    evidence: 'ticket',
    admission:
      'Yes, I was leaving him. I made his cocoa and could not face him, so I left it on the hall table at ten. ' +
      'Somebody else took it in.',
  },
  {
    role: 'doctor',
    room: 'library',
    evidence: 'letter',
    admission: 'Sugar. The pills are sugar, and I never sat an examination. So you see, I could not have hurt a fly.',
  },
];

const ARRIVALS = {
  study: 'The study. Lord Ashgrove lies across his desk, among the port, the cocoa and the pills.',
  library: 'The library. Doctor Quill is warming his bad leg at the fire.',
  conservatory: 'The conservatory. Lady Vesper goes on with her pruning.',
  pantry: 'The pantry. Crane is polishing a spoon that is already clean.',
};

export const changeRoom = manor.action({
  name: 'change_room',
  description: 'When {{ user }} leads the party to the study, library, conservatory or pantry.',
  timing: 'afterUser',
  // Without one of these words the model is not even asked, which saves a call on most messages.
  match: /\b(go|walk|head|move|return|back|visit|off to|on to)\b/i,
  arguments: { room: z.enum(['study', 'library', 'conservatory', 'pantry']).describe('Where to') },
  button: { label: 'Change room', emoji: '🚪' },
  run: (e, chat) => {
    const { room } = e.arguments;
    if (chat.hasFlag(`room.${room}`)) chat.refuse(`You are in the ${room} already.`);
    chat.setFlag(`room.${room}`);
    // Off stage, a suspect hears nothing, so none of them knows what the others have said.
    for (const suspect of SUSPECTS) {
      chat.setRoleEnabled(suspect.role, suspect.room === room);
      if (suspect.room === room) chat.nextSpeaker(suspect.role);
    }
    chat.event(ARRIVALS[room]);
  },
});

export const whereabouts = [
  manor.context({ name: 'in_study', when: 'room.study', text: 'The party is in the study, with the body.' }),
  manor.context({ name: 'in_library', when: 'room.library', text: 'The party is in the library.' }),
  manor.context({ name: 'in_conservatory', when: 'room.conservatory', text: 'The party is in the conservatory.' }),
  manor.context({ name: 'in_pantry', when: 'room.pantry', text: 'The party is in the pantry.' }),
];
