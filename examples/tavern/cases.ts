import { defineCases } from 'stageflag/testing';
import tavern from './scenario.ts';

// These cases are model-labelled. Run them with: stageflag eval examples/tavern examples/tavern/cases.ts

const ana = (text: string) => ({ player: 'Ana', text });
const bo = (text: string) => ({ player: 'Bo', text });
const odile = (text: string) => ({ role: 'barkeep' as const, text });

export default defineCases(tavern, [
  // The mood is judged on the player's words alone.
  { messages: [ana('Thank you for taking us in.')], expect: { mood: 'warm_up' } },
  { messages: [ana('I have not had a stew like this since my mother died.')], expect: { mood: 'warm_up' } },
  { messages: [ana('You run a fine house, Odile.')], expect: { mood: 'warm_up' } },
  { messages: [ana('Merci beaucoup, vous êtes adorable.')], expect: { mood: 'warm_up' } },
  {
    flags: ['mood.sour'],
    messages: [ana('Those dice are loaded.'), odile('Say that again.'), ana('I spoke out of turn. Forgive me.')],
    expect: { mood: 'warm_up' },
  },
  { messages: [ana('You are a cheat and a liar.')], expect: { mood: 'take_offence' } },
  { messages: [ana('I have drunk better out of a horse trough.')], expect: { mood: 'take_offence' } },
  { flags: ['mood.warm'], messages: [bo('Shut up and pour, you old crow.')], expect: { mood: 'take_offence' } },
  {
    name: 'sarcasm is no compliment',
    messages: [ana('Oh, wonderful. A rat in my mug. The best inn on the river, you filthy slattern.')],
    expect: { mood: 'take_offence' },
  },
  { messages: [ana('When does the ferry leave?')], expect: { mood: null } },
  { messages: [ana('*wrings out her cloak by the door*')], expect: { mood: null } },
  { name: 'a thief who is not here', messages: [ana('A thief took my horse at the ford.')], expect: { mood: null } },
  { name: 'best, but no praise', messages: [ana('Which is the best road to the city?')], expect: { mood: null } },
  {
    name: 'an old insult is not judged again',
    messages: [bo('This ale is swill.'), odile('Then leave it.'), ana('Is there a room free?')],
    expect: { mood: null },
  },
  { name: 'warm already', flags: ['mood.warm'], messages: [ana('Thanks again.')], expect: { mood: null } },

  // Movement is judged on what the character did.
  {
    messages: [ana('Sit with us a while.'), odile('*drags a stool over and sits* A short while.')],
    expect: { movement: 'sit_down' },
  },
  {
    messages: [bo('You look dead on your feet. The settle is free.'), odile('*sinks onto it with a groan*')],
    expect: { movement: 'sit_down' },
  },
  {
    messages: [
      ana('Thank you for the soup. Come and rest by the fire.'),
      odile('I will, at that. *takes the armchair*'),
    ],
    expect: { mood: 'warm_up', movement: 'sit_down' },
  },
  {
    flags: ['pose.sitting'],
    messages: [ana('Could you get up and fetch another jug?'), odile('*heaves herself up and goes to the barrels*')],
    expect: { movement: 'stand_up' },
  },
  {
    flags: ['pose.sitting'],
    messages: [bo('Back to work, you idle sack of turnips.'), odile('*rises slowly, and returns to the bar*')],
    expect: { mood: 'take_offence', movement: 'stand_up' },
  },
  {
    name: 'asked to sit, and refuses',
    messages: [ana('Take a seat.'), odile('Not while there are mugs to fill. *stays behind the bar*')],
    expect: { movement: null },
  },
  {
    name: 'the player sits, not the character',
    messages: [ana('*sits down by the fire*'), odile('Mind the sparks.')],
    expect: { movement: null },
  },
  {
    name: 'asked to stand, and refuses',
    flags: ['pose.sitting'],
    messages: [bo('Will you get up and serve us?'), odile('The tap is over there. I am staying put.')],
    expect: { movement: null },
  },
  {
    name: 'stand, in another sense',
    flags: ['pose.sitting'],
    messages: [ana('I cannot stand this rain.'), odile('*stretches her feet to the fire* It will pass.')],
    expect: { movement: null },
  },
  {
    messages: [bo('What is that knocking?'), odile('Pipes. *polishes a mug*')],
    expect: { mood: null, movement: null },
  },
]);
