import { randomUUID } from 'node:crypto';
import type { StartOptions } from '../engine-api.ts';
import { StageflagError } from '../errors.ts';
import { NO_USAGE } from '../model/usage.ts';
import { flagList } from '../rules/flags.ts';
import { STYLES } from '../scenario/definition.ts';
import { flagChangeMistake, noSuch } from '../scenario/names.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { FORMAT_VERSION, type Head } from '../state/head.ts';
import { newState } from '../state/state.ts';
import { checkVariable } from '../state/variables.ts';
import { planOpening } from '../turn/plan.ts';

/** A chat that is about to play its opening. Throws for options that do not fit the scenario. */
export function newHead(scenario: Scenario, options: StartOptions, now: number): Head {
  const { style = scenario.style, origin = {}, seed = randomUUID(), rolls = [], player } = options;
  if (!STYLES.includes(style)) throw new StageflagError('unknown_style', `There is ${noSuch('style', style, STYLES)}`);
  const flags = flagList(options.flags ?? []);
  const mistake = flags.map((change) => flagChangeMistake(change, scenario.names)).find(Boolean);
  if (mistake) throw new StageflagError('unknown_flag', `Cannot start with these flags: ${mistake}`);
  const variables = Object.entries(options.variables ?? {}).map(([name, value]) => [
    name,
    checkVariable(scenario, name, value),
  ]);
  const state = newState(
    scenario,
    { flags, variables: Object.fromEntries(variables) },
    { seed: String(seed), draws: {}, loaded: [...rolls] },
  );
  return {
    v: FORMAT_VERSION,
    scenario: scenario.name,
    style,
    origin: { serverId: origin.serverId, channelId: origin.channelId },
    status: 'playing',
    clock: { startedAt: now },
    seq: 0,
    state: { ...state, agenda: planOpening(player && { id: player.id, name: player.name }) },
    turn: { number: 0, after: 0, entries: [] },
    undoFrom: 1,
    inbox: [],
    approvals: [],
    recent: [],
    personas: [],
    postponed: {},
    replyTimes: [],
    usage: NO_USAGE,
  };
}
