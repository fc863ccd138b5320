import type { EngineOptions } from './engine-api.ts';
import { StageflagError } from './errors.ts';
import { type Budget, DEFAULT_BUDGET, DEFAULT_LIMITS, type Limits } from './limits.ts';
import { suggest } from './rules/suggest.ts';
import type { Scenario } from './scenario/scenario.ts';
import type { Shard } from './store/records.ts';

function refuse(message: string): never {
  throw new StageflagError('bad_options', message);
}

/** The defaults with the host's changes. A misspelt or empty cap must not silently become no cap. */
function withChanges<Numbers extends Record<string, number>>(
  what: string,
  defaults: Numbers,
  changes: Partial<Numbers> = {},
): Numbers {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) {
    if (!Object.hasOwn(defaults, name)) refuse(`There is no ${what}.${name}. ${suggest(name, Object.keys(defaults))}`);
    if (typeof value !== 'number' || !(value >= 0)) refuse(`${what}.${name} must be a number, and cannot be negative.`);
  }
  return { ...defaults, ...Object.fromEntries(given) };
}

/** With none of these, nothing could be played. */
const COUNTS = ['undoTurns', 'inbox', 'historyTokens', 'replyTokens', 'modelCalls', 'wakesPerSecond'] as const;

export function limitsFrom(options: EngineOptions): Limits {
  const limits = withChanges('limits', DEFAULT_LIMITS, options.limits);
  for (const name of COUNTS) {
    if (limits[name] < 1 || limits[name] % 1 > 0) refuse(`limits.${name} must be a whole number, and at least 1.`);
  }
  return limits;
}

export function budgetFrom({ budget }: EngineOptions): Budget | undefined {
  return budget === false ? undefined : withChanges('budget', DEFAULT_BUDGET, budget);
}

export function checkOptions({ scenarios, model }: EngineOptions): Map<string, Scenario> {
  if (typeof model?.reply !== 'function')
    refuse('createEngine needs a model: createEngine({ scenarios, model: claude() }).');
  if (
    !Array.isArray(scenarios) ||
    scenarios.length === 0 ||
    !scenarios.every((scenario) => scenario?.parts instanceof Map)
  ) {
    refuse('createEngine needs a list of scenarios, each made by world.scenario([…]).');
  }
  const byName = new Map(scenarios.map((scenario: Scenario) => [scenario.name, scenario]));
  if (byName.size < scenarios.length) refuse('Two scenarios have the same name, by which saved chats find them.');
  return byName;
}

/** discord.js's ShardingManager tells each process which shard it is. */
export function shardFromEnvironment(): Shard {
  const { SHARDING_MANAGER, SHARDS, SHARD_COUNT } = process.env;
  return SHARDING_MANAGER && SHARDS && SHARD_COUNT
    ? { id: Number(SHARDS), count: Number(SHARD_COUNT) }
    : { id: 0, count: 1 };
}
