import { defineWorld, z } from 'stageflag';

/** A small scenario with one of everything that is stored. */
const inn = defineWorld({
  name: 'inn',
  premise: 'A wet night at the inn.',
  roles: {
    keeper: { name: 'Mara', description: 'Keeps the inn.', greeting: 'Come in.' },
    bard: { name: 'Pell', description: 'Sings.' },
  },
  flags: ['sitting', 'dizzy', 'wound', 'humming'],
  variables: {
    heard: z.int().default(0),
    rolls: z.array(z.int()).default([]),
    facts: z.array(z.string()).default([]),
    till: z.int().default(0),
    ales: z.int().default(30),
    bells: z.int().default(0),
  },
  player: { variables: { gold: z.int().default(10) } },
  host: { mail(_id: string): void {} },
});

const parts = [
  inn.action({ name: 'sit', description: 'Sits.', timing: 'afterUser', when: '!sitting', setFlags: 'sitting' }),
  inn.action({ name: 'rise', description: 'Rises.', timing: 'afterUser', when: 'sitting', setFlags: '!sitting' }),
  inn.action({ name: 'hum', description: 'Hums.', timing: 'beforeCharacter', setFlags: 'humming', note: 'Humming.' }),
  inn.action({ name: 'wink', description: 'Winks.', once: true, note: 'A wink.', activates: ['dance'] }),
  inn.action({ name: 'dance', description: 'Dances.', run: (_, chat) => chat.setFlag('dizzy', { messages: 3 }) }),
  inn.context({ name: 'seated', when: 'sitting', text: 'Everyone is seated.' }),
  inn.event({ name: 'thunder', match: 'thunder', story: 'It thunders.' }),
  inn.event({ name: 'wind', match: 'wind', setFlags: 'wound' }),
  inn.event({ name: 'exit', match: 'exit', run: (_, chat) => chat.setRoleEnabled('bard', false) }),
  inn.event({ name: 'enter', match: 'enter', run: (_, chat) => chat.setRoleEnabled('bard', true) }),
  inn.event({ name: 'finale', match: 'finale', run: (_, chat) => chat.end() }),
  inn.event({ name: 'bill', match: 'bill', timing: 'afterCharacter', trigger: 'pay' }),
  inn.event({
    name: 'bell',
    timing: 'timer',
    after: { seconds: 60, sinceFlag: 'wound' },
    note: 'The bell rings.',
    run: (_, chat) => void chat.variables.bells++,
  }),
  inn.tool({
    name: 'roll',
    description: 'Rolls a die.',
    usableBy: 'players',
    run(_, chat) {
      const { total } = chat.roll('1d1000000');
      chat.variables.rolls = [...chat.variables.rolls.slice(-9), total];
      return total;
    },
  }),
  inn.tool({
    name: 'remember',
    description: 'Writes a fact down everywhere.',
    usableBy: 'players',
    arguments: { fact: z.string() },
    contexts: ['Just heard: {{ arguments.fact }}'],
    note: 'Noted: {{ arguments.fact }}',
    run({ arguments: { fact } }, chat) {
      chat.variables.facts.push(fact);
      chat.setContext('fact', fact);
      chat.setActions('gossip', [{ kind: 'tool', name: 'gossip', description: `Tells of ${fact}` }]);
      chat.appTrigger('remembered', fact);
      chat.secret(fact, { to: 'keeper' });
      return `Kept ${fact}`;
    },
  }),
  inn.tool({
    name: 'confide',
    description: 'Tells the bard a secret.',
    display: 'hidden',
    run: (_, chat) => chat.secret('The heir is OSPREY-SEVEN.', { to: 'bard' }),
  }),
  inn.tool({
    name: 'pay',
    description: 'Takes three gold.',
    arguments: { fact: z.string().optional() },
    usableBy: 'players',
    approval: 'player',
    when: '$gold >= 3',
    reply: false,
    run(_, chat) {
      chat.variables.gold -= 3;
      chat.variables.till += 3;
    },
  }),
  inn.tool({ name: 'mail', description: 'Sends a letter.', external: true, run: (e, chat) => chat.host.mail(e.id) }),
  inn.button({
    name: 'buy',
    label: 'Ale',
    enabledWhen: '$gold >= 2 && $ales > 0',
    async run(e, chat) {
      const { gold } = chat.variables;
      await new Promise((resolve) => setImmediate(resolve));
      chat.variables.gold = gold - 2;
      chat.variables.till += 2;
      chat.variables.ales--;
      e.player?.whisper('One ale.');
    },
  }),
];

export default inn.scenario(parts).script((chat) => {
  chat.addEventListener('userMessageReceived', () => void chat.variables.heard++);
});
