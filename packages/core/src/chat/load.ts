import { randomUUID } from 'node:crypto';
import type { StartOptions } from '../engine-api.ts';
import { StageflagError } from '../errors.ts';
import { setTable } from '../firing/set-table.ts';
import { NO_USAGE } from '../model/usage.ts';
import { flagList } from '../rules/flags.ts';
import { STYLES } from '../scenario/definition.ts';
import { flagChangeMistake, noSuch } from '../scenario/names.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { ChatEvent } from '../state/events.ts';
import { FORMAT_VERSION, type Head } from '../state/head.ts';
import { newState } from '../state/state.ts';
import { checkVariable, reconcile } from '../state/variables.ts';
import { ChatLog } from '../store/chat-log.ts';
import { serial } from '../store/serial.ts';
import { planOpening } from '../turn/plan.ts';
import { denyAll } from './approvals.ts';
import { announce } from './commit.ts';
import type { Live, Services } from './live.ts';
import { enqueue, reportCut, setAlarm, wake } from './queue.ts';

export function scenarioNamed({ scenarios }: Services, name: string): Scenario {
  const scenario = scenarios.get(name);
  if (!scenario)
    throw new StageflagError('unknown_scenario', `This engine has ${noSuch('scenario', name, scenarios.keys())}`);
  return scenario;
}

export function newHead(scenario: Scenario, options: StartOptions, now: number): Head {
  const { style = scenario.style, origin = {}, seed = randomUUID(), rolls = [] } = options;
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
    state: { ...state, agenda: planOpening() },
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

/** Fits a head to today's scenario, and runs the script. */
export function bringToLife(services: Services, id: string, stored: Head, emit: (event: ChatEvent) => void): Live {
  const { limits, logger, records } = services;
  const scenario = scenarioNamed(services, stored.scenario);
  const head = { ...stored, state: reconcile(stored.state, scenario) };
  for (const { variable } of head.state.setAside.slice(stored.state.setAside.length)) {
    logger.warn(
      { chat: id, variable },
      'A stored value no longer fits its schema. It is set aside; see setAside in the snapshot.',
    );
  }
  const life = { head } as Live;
  const host = services.host ?? scenario.host;
  const table = setTable({
    id,
    scenario,
    style: head.style,
    origin: head.origin,
    host,
    limits,
    logger,
    stored: () => life.head.state,
  });
  const rest: Omit<Live, 'head'> = {
    id,
    services,
    table,
    emit,
    log: new ChatLog(records, id),
    usage: head.usage,
    commits: serial(),
    arrivals: serial(),
    jobs: [],
    waiters: new Map(),
    deadlines: new Map(),
    hindsight: [],
    wake: () => wake(life),
    enqueue: (run) => enqueue(life, run),
  };
  return Object.assign(life, rest);
}

/** Deals with what a stop, a crash or a failed write left behind. `lost` is the chat as memory last had it. */
export async function recover(live: Live, lost: Live | undefined): Promise<void> {
  const { head, services } = live;
  if (lost) {
    Object.assign(live, { troubled: lost.troubled, usage: lost.usage });
    announce(live, lost.head, head);
    const settled = lost.head.approvals.filter(
      ({ approval }) => !head.approvals.some((other) => other.approval.id === approval.id),
    );
    for (const { approval } of settled)
      live.emit({ type: 'approval', approval: { ...approval, answer: { allowed: false } } });
  }
  for (const arrival of head.recent) services.rateCap.count(arrival);
  await denyAll(live);
  // A waiting input finishes the cut turn's rules by itself, and brings a reply of its own.
  if (live.head.inbox.length === 0) await reportCut(live);
  await setAlarm(live);
  if (live.head.inbox.length > 0) void wake(live);
}
