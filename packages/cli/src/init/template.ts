import { ownManifest } from '../own-package.ts';

const SCENARIO = `import { defineWorld, z } from 'stageflag';

const bridge = defineWorld({
  name: 'bridge',
  premise: 'A troll keeps the only bridge over the gorge. Keep replies short.',
  roles: {
    troll: {
      name: 'Grum',
      description: 'A lonely troll who takes the toll very seriously, and is easily flattered.',
      greeting: 'Halt. Pay the toll, or roll my die for it. Kind words will get you nowhere.',
    },
  },
  flags: ['gate_open'],
  player: { variables: { coins: z.int().min(0).default(5) } },
});

// An action: a model judges whether it has just happened.
const flatter = bridge.action({
  name: 'flatter',
  description: 'When {{ user }} pays {{ char }} a compliment: handsome, clever, a lovely bridge.',
  timing: 'afterUser',
  when: '!gate_open',
  setFlags: 'gate_open',
  note: '{{ char }} blushes green, and lifts the gate.',
});

// A tool: the character calls it while it writes, and players have it as /roll_die.
const rollDie = bridge.tool({
  name: 'roll_die',
  description: 'Roll the die when {{ user }} wants to gamble for the crossing.',
  usableBy: 'players',
  when: '!gate_open',
  run: (_e, chat) => {
    const { total } = chat.roll('1d6');
    if (total < 5) return \`A \${total}. The gate stays shut.\`;
    chat.setFlag('gate_open');
    return \`A \${total}. The gate opens.\`;
  },
});

// A button: rules alone decide what it does.
const payToll = bridge.button({
  name: 'pay_toll',
  label: 'Pay 3 coins',
  when: '!gate_open',
  enabledWhen: '$coins >= 3',
  setFlags: 'gate_open',
  note: '{{ user }} pays, and the gate creaks open.',
  run: (_e, chat) => {
    chat.variables.coins -= 3;
  },
});

// A context: what the character is told while a condition holds.
const farewell = bridge.context({
  name: 'farewell',
  when: 'gate_open',
  text: 'The gate is open, and {{ char }} is sorry to see the travellers go.',
});

export default bridge.scenario([flatter, rollDie, payToll, farewell]);
`;

const TEST = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rehearse } from 'stageflag/testing';
import bridge from './scenario.ts';

test('a compliment opens the gate', async () => {
  const scene = await rehearse(bridge);
  await scene.say('Ana', 'What a lovely bridge!', { picks: ['flatter'], reply: 'Oh, go on, then.' });
  assert.deepEqual(scene.flags, ['gate_open']);
});

test('the toll costs three coins, once', async () => {
  const scene = await rehearse(bridge);
  await scene.press('Ana', 'pay_toll');
  assert.equal(scene.player('Ana').variables.coins, 2);
  assert.ok(!scene.offered().includes('pay_toll'));
});
`;

const ENV = `# Copy this file to .env and fill it in. Keep .env out of version control.

# From the Bot page of your application at https://discord.com/developers/applications
DISCORD_TOKEN=
# From https://platform.claude.com
ANTHROPIC_API_KEY=

# The most to spend in a day, in dollars.
# STAGEFLAG_SERVER_CAP=5
# STAGEFLAG_TOTAL_CAP=25
`;

const TSCONFIG = {
  compilerOptions: {
    target: 'es2023',
    module: 'nodenext',
    types: ['node'],
    strict: true,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    noEmit: true,
  },
};

function readme(name: string, tarball: string): string {
  return `# ${name}

A stageflag game. The rules are in \`scenario.ts\`. Run \`npm install\` first.

| Command | Does |
|---|---|
| \`npm run play\` | Plays it in the terminal and a browser, with no token or key |
| \`npm test\` | Runs each \`*.test.ts\` |
| \`npm run check\` | Checks the rules and the types |
| \`npm run doctor\` | Tries the settings in \`.env\`, and prints the invite link |
| \`npm start\` | Runs it on Discord |

For Discord, copy \`.env.example\` to \`.env\`, fill it in, and switch on Message Content Intent on your application's Bot page.

stageflag is installed from \`${tarball}\`, so commit that file.
`;
}

/** A new project's files, by name. */
export function projectFiles(name: string, tarball: string): Record<string, string> {
  const { dependencies, devDependencies, peerDependencies } = ownManifest();
  const manifest = {
    name,
    private: true,
    type: 'module',
    scripts: {
      play: 'stageflag play scenario.ts',
      test: 'tsx --test *.test.ts',
      check: 'stageflag check scenario.ts && tsc',
      doctor: 'stageflag doctor',
      start: 'stageflag start scenario.ts',
    },
    dependencies: { 'discord.js': peerDependencies['discord.js'], stageflag: `file:${tarball}` },
    devDependencies: {
      '@types/node': devDependencies['@types/node'],
      tsx: dependencies.tsx,
      typescript: devDependencies.typescript,
    },
  };
  return {
    'package.json': `${JSON.stringify(manifest, null, 2)}\n`,
    'tsconfig.json': `${JSON.stringify(TSCONFIG, null, 2)}\n`,
    'scenario.ts': SCENARIO,
    'scenario.test.ts': TEST,
    '.env.example': ENV,
    '.gitignore': 'node_modules\n.env\n.stageflag\n',
    'README.md': readme(name, tarball),
  };
}
