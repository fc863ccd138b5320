import type { ChatInputCommandInteraction } from 'discord.js';
import { literal } from '../markdown.ts';
import { type Caller, GAME_MASTERS_ONLY, request, type SceneCaller, STALE, withScene } from './caller.ts';
import { exportScene } from './export.ts';
import { runFlags } from './flags.ts';
import { forgetMe } from './forget-me.ts';
import { describeTurn } from './inspect.ts';
import { startScene } from './start.ts';
import { runSummary } from './summary.ts';
import { describeUsage } from './usage.ts';

type Subcommand = (caller: SceneCaller, interaction: ChatInputCommandInteraction) => Promise<unknown>;

const FOR_EVERYONE = ['join', 'leave', 'persona', 'forget-me'];
const FOR_A_DMS_USER = ['start', 'pause', 'resume', 'end', 'undo', 'retry'];

/** `deed` is told to the channel, since the others would not know why the scene has changed. */
function control(method: 'pause' | 'resume' | 'end' | 'undo' | 'retry', done: string, deed?: string): Subcommand {
  return async (caller: SceneCaller): Promise<void> => {
    const { chat, scene, player, answer, serverId } = caller;
    if (!(await request(caller, () => chat[method]()))) return;
    if (deed && serverId) scene.screen.say(`${literal(player.name)} ${deed}.`);
    scene.screen.settle(chat);
    await scene.drained();
    await answer.say(done);
  };
}

function attend(method: 'join' | 'leave', done: string): Subcommand {
  return async (caller: SceneCaller): Promise<unknown> =>
    (await request(caller, () => caller.chat[method](caller.player))) && caller.answer.say(done);
}

async function setPersona(caller: SceneCaller, { options }: ChatInputCommandInteraction): Promise<void> {
  const { chat, player, answer } = caller;
  const description = options.getString('description') ?? undefined;
  const name = options.getString('name')?.trim() || (description && player.name);
  if (!(await request(caller, () => chat.setPersona(player, name ? { name, description } : undefined)))) return;
  await answer.say(name ? `You play as **${literal(name)}** in this scene.` : 'You play under your own name.');
}

const SUBCOMMANDS: Record<string, Subcommand> = {
  pause: control('pause', 'The scene is paused.', 'paused the scene'),
  resume: control('resume', 'The scene goes on.', 'resumed the scene'),
  end: control(
    'end',
    'The scene has ended. It can be resumed or exported until a new one is started here, which erases it.',
    'ended the scene',
  ),
  undo: control('undo', 'The last turn is undone.'),
  retry: control('retry', 'The reply was written again.'),
  join: attend('join', 'You are in the scene.'),
  leave: attend('leave', 'You have left the scene. Your next message brings you back.'),
  persona: setPersona,
  flags: runFlags,
  summary: runSummary,
  export: exportScene,
  inspect: async ({ chat, answer }: SceneCaller) => answer.say(describeTurn(await chat.inspect())),
  usage: async ({ chat, answer }: SceneCaller) => answer.say(describeUsage(await chat.usage())),
};

export async function runScene(caller: Caller, interaction: ChatInputCommandInteraction): Promise<unknown> {
  const name = interaction.options.getSubcommand();
  const isAllowed =
    caller.player.gameMaster || FOR_EVERYONE.includes(name) || (!caller.serverId && FOR_A_DMS_USER.includes(name));
  if (!isAllowed) return caller.answer.say(GAME_MASTERS_ONLY);
  if (name === 'start') return startScene(caller, interaction);
  if (name === 'forget-me') return forgetMe(caller);
  const found = await withScene(caller);
  return found && (SUBCOMMANDS[name]?.(found, interaction) ?? caller.answer.say(STALE));
}
