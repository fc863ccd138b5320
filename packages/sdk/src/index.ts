export { z } from 'zod';
export type { Character, FiringEvent, Player, ReadonlyChat, Roll, ScriptChat } from '#core';
export {
  type Budget,
  type Chat,
  type ChatEvent,
  createEngine,
  type Engine,
  type EngineOptions,
  type Entry,
  type Limits,
  type Logger,
  type LoreEntry,
  type Member,
  type Model,
  type Outcome,
  openStore,
  type Problem,
  type RoleDefinition,
  type Scenario,
  ScenarioError,
  type Snapshot,
  StageflagError,
} from '#core';
export type { Part } from './world/part.ts';
export type { ScenarioChat, TypedScenario } from './world/scenario.ts';
export type { ChatOf, PlayerOf, VocabularyOf } from './world/vocabulary.ts';
export type { World } from './world/world.ts';
export { defineWorld } from './world/world.ts';
