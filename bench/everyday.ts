// The rest of what users wait for, each on a small input and a large one.

import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Client } from 'discord.js';
import { createEngine, loadCard, type Scenario } from 'stageflag';
import { attach, intents, partials } from 'stageflag/discord';
import { rehearse } from 'stageflag/testing';
import { check } from '#check';
import { startDiscord } from '#playground';
import { elapsed, medianOf, ms, printTable, times } from './support/figures.ts';
import { prose } from './support/prose.ts';
import { instantModel, playTurns, scratchPath, sqliteStore } from './support/rig.ts';
import { makeScene, scenarioOf } from './support/scene.ts';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const RUNS = 5;

const time = (work: () => unknown): Promise<number> => medianOf(RUNS, () => elapsed(work));

function node(args: string[], input = ''): Promise<number> {
  return time(() => execFileSync(process.execPath, args, { cwd: ROOT, input, stdio: 'pipe' }));
}

function scenarioWith(parts: number): Scenario {
  return scenarioOf(makeScene({ timings: ['afterUser', 'afterCharacter'], actions: parts / 5, tools: parts / 5 }));
}

function cardWith(entries: number): string {
  const path = scratchPath('card.json');
  const book = {
    entries: times(entries, (index) => ({ keys: [`key${index}`], content: `{{char}} ${prose(400, index)}` })),
  };
  writeFileSync(
    path,
    JSON.stringify({
      spec: 'chara_card_v2',
      data: { name: 'Mara', description: prose(2000, 1), character_book: book },
    }),
  );
  return path;
}

async function rehearsal(scenario: Scenario): Promise<void> {
  const scene = await rehearse(scenario);
  for (let turn = 0; turn < 10; turn++) await scene.say('Ana', prose(80, turn));
}

/** Each is timed from the slash command, or the login, to what the stand-in is sent. */
async function onDiscord(parts: number, messages: number): Promise<Record<string, number>> {
  const discord = await startDiscord({ rateLimits: false });
  const guild = discord.addGuild('Bench');
  const channel = guild.addChannel('table');
  const gm = guild.addMember('Gwen', { permissions: ['ManageChannels'] });
  const engine = await createEngine({
    scenarios: [scenarioWith(parts)],
    model: instantModel(),
    store: sqliteStore(),
    budget: false,
  });
  const client = new Client({ intents, partials, rest: { api: discord.api, globalRequestsPerSecond: Infinity } });
  await client.login(discord.token);
  const sync = (): Promise<void> => {
    const plugin = attach(client, engine);
    return plugin.ready.then(() => plugin.close());
  };
  const syncs = { 'Command sync, the first time': await elapsed(sync), 'Command sync, unchanged': await time(sync) };

  const chat = await engine.start(channel.id, 'bench', { origin: { serverId: guild.id, channelId: channel.id } });
  await playTurns(chat, messages / 2);
  const plugin = attach(client, engine);
  await plugin.ready;
  await playTurns(chat, RUNS);
  await plugin.settled();
  const figures = {
    ...syncs,
    Autocomplete: await time(() => gm.autocomplete(channel, 'trigger', 'name', { name: 'state1' }).acknowledged()),
    '`/scene export`': await time(() => gm.command(channel, 'scene export').answer()),
    '`/scene undo`': await time(() => gm.command(channel, 'scene undo').answer()),
    '`chat.forget`': await elapsed(() => chat.forget('ana')),
  };
  await plugin.close();
  await Promise.all([engine.close(), client.destroy()]);
  await discord.close();
  return figures;
}

const BIN = 'dist/cli/src/bin.js';
printTable(
  'Starting up',
  ['Command', 'Time'],
  [
    ['Node alone', ms(await node(['-e', '']))],
    ["`import 'stageflag'`", ms(await node(['--input-type=module', '-e', "import 'stageflag'"]))],
    ['`stageflag --help`', ms(await node([BIN, '--help']))],
    ['`stageflag check` on the dungeon', ms(await node([BIN, 'check', 'examples/dungeon']))],
    ['`stageflag play` on the tavern, one piped line', ms(await node([BIN, 'play', 'examples/tavern'], 'Hello\n'))],
  ],
);

async function both<Input>(name: string, inputs: Input[], work: (input: Input) => unknown): Promise<string[]> {
  const row = [name];
  for (const input of inputs) row.push(ms(await time(() => work(input))));
  return row;
}

const scenarios = [scenarioWith(30), scenarioWith(300)];
const [small, large] = [await onDiscord(30, 200), await onDiscord(300, 10_000)];
printTable(
  'Small (30 parts, 200 messages, 10 lore entries) and large (300 parts, 10,000 messages, 1,000 entries)',
  ['Job', 'Small', 'Large'],
  [
    await both('Loading a scenario', [30, 300], scenarioWith),
    await both('`check`', scenarios, (scenario) => check(scenario)),
    await both('`rehearse`, ten turns', scenarios, rehearsal),
    await both('`loadCard`', [cardWith(10), cardWith(1000)], loadCard),
    ...Object.entries(small).map(([name, figure]) => [name, ms(figure), ms(large[name] ?? Number.NaN)]),
  ],
);
