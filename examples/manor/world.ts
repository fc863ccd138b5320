import { defineWorld, z } from 'stageflag';

export const manor = defineWorld({
  name: 'manor',
  premise:
    'Harrowmere, 1926. At eleven tonight Lord Ashgrove was found poisoned in his study, beside his port, his cocoa ' +
    'and his heart pills. The players are guests, and have half an hour to solve it before the road is cleared of ' +
    'snow and the suspects can leave. Keep replies short, and never invent a clue.',
  roles: {
    sergeant: {
      name: 'Sergeant Pike',
      description: 'The village policeman. He follows the players from room to room, and is badly out of his depth.',
      instructions: 'You do not know who did it. Sum up what has been said aloud if asked, and offer no theory.',
      greeting:
        'Poisoned, at his own desk. The butler brought the port, her ladyship made the cocoa, and the doctor ' +
        'supplied the pills. They are waiting in the pantry, the conservatory and the library. Where do we start?',
    },
    // Everyone reads a `description`. A `secret` is in that character's prompt alone.
    butler: {
      name: 'Crane',
      description: 'The butler. Thirty years in service, and a little unsteady on his feet.',
      secret:
        'You are innocent. You steal the port, and drank from the decanter even after you found the body. ' +
        'Until eleven you were counting the silver with Cook. Deny the drinking.',
      onStage: false,
    },
    widow: {
      name: 'Lady Vesper',
      description: 'The widow. Grows foxgloves, and has not shed a tear.',
      secret:
        'You are innocent. You meant to leave him tomorrow and could not face him, so you left his cocoa on the ' +
        'hall table at ten. Claim that the marriage was happy.',
      onStage: false,
    },
    doctor: {
      name: 'Doctor Quill',
      description: 'The family physician. Charming, beautifully dressed, and lame since the war.',
      secret:
        'You did it. Ashgrove learned that you are no doctor, so you put foxglove in the cocoa that you found in the ' +
        'hall, and carried it in. Never admit that. Claim that you never left the library, and hint at the widow.',
      onStage: false,
    },
  },
  flags: [
    'room.study',
    'room.library',
    'room.conservatory',
    'room.pantry',
    'butler_talked',
    'widow_talked',
    'doctor_talked',
  ],
  initialFlags: ['room.study'],
  player: { variables: { clues: z.array(z.string()).default([]) } },
});
