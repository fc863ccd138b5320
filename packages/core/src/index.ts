export type { Chat, PartStatus, Snapshot, Summary } from './chat/chat.ts';
export { type Clock, realClock } from './clock.ts';
export { createEngine, DEFAULT_STORE } from './engine.ts';
export type { ChatGlance, Engine, EngineOptions, EngineStats, StartOptions } from './engine-api.ts';
export { hasCode, messageOf, StageflagError } from './errors.ts';
export { setTable } from './firing/set-table.ts';
export { type Budget, DEFAULT_LIMITS, type Limits } from './limits.ts';
export { consoleLogger, type Logger } from './logger.ts';
export { type ClaudeOptions, claude } from './model/claude/claude.ts';
export { planInference } from './model/claude/pick-schema.ts';
export { type Finding as ProbeFinding, probeClaude } from './model/claude/probe.ts';
export type {
  Layer,
  Model,
  ModelRequest,
  Picks,
  Prompt,
  ReplyEvent,
  ReplyPrompt,
  Schema,
  Tool,
  ToolCall,
  Usage,
} from './model/model.ts';
export { type Condition, evaluate, type Facts, termsOf } from './rules/condition.ts';
export type { Roll } from './rules/dice.ts';
export { draw } from './rules/dice.ts';
export type { Expiry, Moment } from './rules/flags.ts';
export { changeFlag, type Flags, findFlag, flagList, namesOf, onceFlag } from './rules/flags.ts';
export type { Json } from './rules/json.ts';
export { compilePattern } from './rules/pattern.ts';
export { suggest } from './rules/suggest.ts';
export { asText, placeholdersOf } from './rules/template.ts';
export { findWord, fold } from './rules/words.ts';
export { type Argument, choicesOf, playerSchema } from './scenario/arguments.ts';
export type { Role } from './scenario/compile-role.ts';
export type {
  ActionDefinition,
  ArgumentDefinition,
  ButtonDefinition,
  ContextDefinition,
  Display,
  EventDefinition,
  PartDefinition,
  RuntimePartDefinition,
  Style,
  TextDefinition,
  Timing,
  ToolDefinition,
} from './scenario/definition.ts';
export { STYLES } from './scenario/definition.ts';
export { noSuch } from './scenario/names.ts';
export { explain, type Offer } from './scenario/offer.ts';
export type { Part, Test, Text } from './scenario/part.ts';
export { type Problem, ScenarioError } from './scenario/problems.ts';
export { compileRuntimeParts } from './scenario/runtime-parts.ts';
export { compileScenario, type Scenario } from './scenario/scenario.ts';
export type {
  Character,
  FiringEvent,
  LifeEvent,
  Listener,
  Origin,
  Player,
  ReadonlyChat,
  Script,
  ScriptChat,
  Vocabulary,
} from './scenario/script.ts';
export type { LoreEntry, RoleDefinition, WorldDefinition } from './scenario/world-definition.ts';
export {
  type Call,
  type CallStatus,
  type Entry,
  type EntryOf,
  hasFailed,
  shownCall,
  turnOf,
  visibleTo,
} from './state/entry.ts';
export type { Button, ChatEvent } from './state/events.ts';
export type { ChatStatus } from './state/head.ts';
export type { Approval, Member, Persona } from './state/input.ts';
export type { Outcome, Refusal } from './state/outcome.ts';
export { newState } from './state/state.ts';
export type { TraceStep } from './state/trace.ts';
export { within } from './store/keyv/deadline.ts';
export { openStore } from './store/keyv/open.ts';
export { isTimedFor } from './turn/plan.ts';
export { schemaOf } from './turn/toolbox.ts';
