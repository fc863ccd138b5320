import { type Room, SUSPECTS } from './rooms.ts';
import { manor } from './world.ts';

/** Few enough that nobody can solve it alone, and enough that three players can find everything. */
const CLUES_EACH = 2;

const CLUES: { name: string; room: Room; text: string }[] = [
  { name: 'glass', room: 'study', text: 'A second port glass, hidden behind the curtain. It smells of silver polish.' },
  {
    name: 'letter',
    room: 'study',
    text: 'An unfinished letter: "To the Medical Council. I have had my pills tested."',
  },
  { name: 'ticket', room: 'library', text: 'A steamer ticket for tomorrow, one way, in the name of Lady Vesper.' },
  {
    name: 'footprints',
    room: 'conservatory',
    text: 'Footprints by a stripped foxglove. The left foot drags, and there is a round hole beside each step.',
  },
  { name: 'ledger', room: 'pantry', text: 'The silver ledger, signed by Cook: "Counted with Crane, nine to eleven."' },
  { name: 'gloves', room: 'pantry', text: "A gentleman's kid gloves in the bin, stained green and smelling sweet." },
];

export const searchRoom = manor.tool({
  name: 'search_room',
  description: 'When {{ user }} searches, examines or inspects the room for a clue.',
  shortDescription: 'Search this room. Only you learn what you find',
  display: 'hidden',
  reply: false,
  button: { label: 'Search', emoji: '🔍' },
  note: '{{ user }} searches the room, and makes a note of something.',
  run: (e, chat) => {
    // A refusal drops the whole firing, the note above included.
    const player = e.player ?? chat.refuse('Only a player can search.');
    if (player.variables.clues.length >= CLUES_EACH) chat.refuse('Your notebook is full. Let someone else look.');
    const found = chat.players.flatMap(({ variables }) => variables.clues);
    const clue =
      CLUES.find(({ name, room }) => chat.hasFlag(`room.${room}`) && !found.includes(name)) ??
      chat.refuse('There is nothing more to find in this room.');
    player.variables.clues.push(clue.name);
    player.whisper(clue.text);
    // The character reads this result, so the clue stays out of it.
    return 'They found something, and only they know what.';
  },
});

export const readNotebook = manor.button({
  name: 'read_notebook',
  label: 'Notebook',
  emoji: '📓',
  run: (e, chat) => {
    const mine = CLUES.filter(({ name }) => chat.variables.clues.includes(name));
    e.player?.whisper(mine.map(({ text }) => text).join('\n') || 'You have found nothing yet.');
  },
});

export const confront = manor.action({
  name: 'confront',
  description: 'When {{ user }} confronts the suspect with evidence: a glass, a letter or a ticket.',
  timing: 'afterUser',
  when: '!room.study',
  match: /confront|evidence|glass|letter|ticket/i,
  button: { label: 'Confront', emoji: '👉' },
  // The admission is the reply. Its words are fixed, since the solution hangs on them.
  cancelReply: true,
  run: (e, chat) => {
    const { role, evidence, admission } =
      SUSPECTS.find(({ room }) => chat.hasFlag(`room.${room}`)) ?? chat.refuse('There is no suspect here.');
    const { name } = chat.roles[role];
    if (chat.hasFlag(`${role}_talked`)) chat.refuse(`${name} has nothing to add.`);
    if (!chat.variables.clues.includes(evidence)) chat.refuse(`Nothing that you have found troubles ${name}.`);
    chat.setFlag(`${role}_talked`);
    chat.note(`${e.player?.name} shows ${name} the ${evidence}.`);
    chat.roleMessage(role, admission);
  },
});

export const afterTalking = [
  manor.context({ name: 'ashamed', role: 'butler', when: 'butler_talked', text: '{{ char }} now hides nothing.' }),
  manor.context({ name: 'relieved', role: 'widow', when: 'widow_talked', text: '{{ char }} now hides nothing.' }),
  manor.context({
    name: 'rattled',
    role: 'doctor',
    when: 'doctor_talked',
    text: '{{ char }} admits the fraud and denies the murder. He keeps asking when the road will be clear.',
  }),
];
