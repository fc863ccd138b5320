import { createEngine as createUntyped, type Engine, type EngineOptions, type Scenario } from '#core';
import type { VocabularyOf } from './world/vocabulary.ts';

/** What every one of the scenarios needs of `chat.host`. */
type HostOf<Scenarios> = (Scenarios extends unknown ? (host: VocabularyOf<Scenarios>['host']) => void : never) extends (
  host: infer Host,
) => void
  ? Host
  : never;

/**
 * Starts an engine, which runs scenarios in any number of chats. With no `store`, chats are kept in SQLite under
 * `.stageflag/`. One engine owns its store, so close it before you make another on the same one.
 * @example const engine = await createEngine({ scenarios: [tavern], model: claude() });
 */
export const createEngine: <Scenarios extends readonly Scenario[]>(
  options: Omit<EngineOptions, 'scenarios' | 'host'> & {
    scenarios: Scenarios | readonly [];
    /** The bot's own services, which scripts reach as `chat.host`. It must fit the `host` of each world. */
    host?: NoInfer<HostOf<Scenarios[number]>>;
  },
) => Promise<Engine> = createUntyped;
