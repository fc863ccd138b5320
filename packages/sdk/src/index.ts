export { z } from 'zod';
export {
  type Budget,
  type Character,
  type Chat,
  type ChatEvent,
  type ClaudeOptions,
  claude,
  type Engine,
  type EngineOptions,
  type Entry,
  type FiringEvent,
  type Limits,
  type Logger,
  type LoreEntry,
  type Member,
  type Model,
  type Outcome,
  openStore,
  type Player,
  type Problem,
  type ReadonlyChat,
  type RoleDefinition,
  type Roll,
  type Scenario,
  ScenarioError,
  type ScriptChat,
  type Snapshot,
  StageflagError,
  shownCall,
  visibleTo,
} from '#core';
export { type Card, loadCard } from './cards/card.ts';
export { type Lorebook, loadLorebook } from './cards/lorebook.ts';
export { createEngine } from './engine.ts';
export type { Part } from './world/part.ts';
export type { ScenarioChat, TypedScenario } from './world/scenario.ts';
export type { ChatOf, PlayerOf, VocabularyOf } from './world/vocabulary.ts';
export { defineWorld, type World } from './world/world.ts';
