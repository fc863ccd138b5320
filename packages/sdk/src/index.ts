export { z } from 'zod';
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
export { defineWorld } from './world/world.ts';
