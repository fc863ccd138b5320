import { isTimedFor, type Layer, type Part, planInference, schemaOf } from '#core';
import type { Code } from './code.ts';
import type { Finding } from './finding.ts';
import { codeOf, type Survey } from './survey.ts';

const POINTS = ['afterUser', 'beforeCharacter', 'afterCharacter'] as const;
type Point = (typeof POINTS)[number];

/** The most requests that one player's message can cause, by kind. `most` is their sum. */
export type ModelCalls = Record<'most' | 'inference' | 'reply' | 'story' | 'summary', number>;

/** A bad answer is asked for once more. */
const TRIES = 2;

const EXCESSES = {
  optional: 'more optional arguments than one schema may have',
  unions: 'more alternatives than one schema may have',
  size: 'too large a schema',
  keywords: 'an argument that a strict schema cannot express',
};

function actionsAt({ parts }: Survey, point: Point, layer: string): Part[] {
  return parts.filter((part) => part.kind === 'action' && part.layer === layer && isTimedFor(part, point));
}

function layersAt(survey: Survey, point: Point): Layer[] {
  return survey.scenario.layers.map((layer) => ({
    ...layer,
    actions: actionsAt(survey, point, layer.name).map((part) => ({
      name: part.name,
      schema: schemaOf(part),
      offered: true,
    })),
  }));
}

export function checkSchemas(survey: Survey): Finding[] {
  return POINTS.flatMap((point) =>
    planInference(layersAt(survey, point)).exceeded.map(({ layer, limit }) => ({
      severity: 'warning',
      code: 'schema_limit',
      message: `At ${point}, the layer "${layer}" has ${EXCESSES[limit]}, so Claude is not held to its names and arguments. Split the layer, or simplify its actions' arguments.`,
    })),
  );
}

function mentions(code: Code[], method: string): boolean {
  return code.some(({ source }) => new RegExp(String.raw`\b${method}\s*[(:]`).test(source));
}

function uses(code: Code[], method: string): boolean {
  return code.some(({ anything }) => anything) || mentions(code, method);
}

function makesParts({ writers }: Survey): boolean {
  return writers.some(({ source }) => /\bsetActions\b/.test(source));
}

/** One pass asks of all layers, and there is another for each layer whose offer an earlier pick can change. */
function passesAt(survey: Survey, point: Point): number {
  const { scenario } = survey;
  if (makesParts(survey)) return scenario.layers.length;
  const changes = (part: Part): boolean =>
    Boolean(part.once) ||
    [part.setFlags, part.activates, part.trigger, codeOf(survey, part)].some(({ length }) => length > 0);
  const varies = ({ name, when, once, role }: Part): boolean =>
    Boolean(when || once || role) || scenario.locks.has(name);
  const layers = scenario.layers.map(({ name }) => actionsAt(survey, point, name));
  const again = layers.filter((actions, index) => actions.some(varies) && layers.slice(0, index).flat().some(changes));
  return layers.flat().length > 0 ? 1 + again.length : 0;
}

/**
 * How often the parts that tell stories can fire, counting a tool once a round and following the triggers. Most code
 * calls a helper and few helpers tell stories, so only those in sight count.
 */
function stories(survey: Survey, replies: number): number {
  const { parts, limits, listeners, writers } = survey;
  const tellers = parts.filter(
    (part) => part.messages.some(({ kind }) => kind === 'story') || mentions(codeOf(survey, part), 'story'),
  );
  const chances = (part: Part): number => {
    const timed = POINTS.filter((point) => isTimedFor(part, point)).map((point) =>
      point === 'afterUser' ? 1 : replies,
    );
    return part.kind === 'tool' ? replies * limits.toolRounds : Math.max(1, sum(timed));
  };
  const triggered = (part: Part): number => {
    const sources = parts.filter(({ trigger }) => trigger.includes(part.name));
    const chained = sources.some(({ name }) => parts.some(({ trigger }) => trigger.includes(name)));
    const byCode = writers.filter((code) => uses([code], 'trigger') && code.source.includes(part.name));
    return chained && !part.once ? limits.triggersPerTurn : sum(sources.map(chances)) + byCode.length * (1 + replies);
  };
  const heard = listeners.filter(({ event, code }) => !event.startsWith('action:') && mentions([code], 'story'));
  const live = tellers.filter(({ disabled }) => !disabled);
  const again = live.filter(({ once }) => !once);
  return (
    live.length -
    again.length +
    sum(again.map(chances)) +
    Math.min(limits.triggersPerTurn, sum(again.map(triggered))) +
    heard.length * replies
  );
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

export function mostModelCalls(survey: Survey): ModelCalls {
  const { parts, writers, limits } = survey;
  const prompts = parts.some(({ messages }) => messages.some(({ kind }) => kind === 'event' || kind === 'story'));
  const replies = prompts || uses(writers, '(?:event|story)') ? limits.repliesPerInput : 1;
  const hasTools = makesParts(survey) || parts.some(({ kind, disabled }) => kind === 'tool' && !disabled);
  const passes = (point: Point): number => passesAt(survey, point) * (point === 'afterUser' ? 1 : replies);
  const requests = (point: Point): number => Math.max(1, planInference(layersAt(survey, point)).requests);
  // While a pass runs, the engine starts on what it expects to ask next, and may have guessed wrong.
  const earlyReplies = passes('afterUser') + passes('beforeCharacter');
  const earlyPick = passes('afterUser') > 0 && passes('beforeCharacter') > 0 ? requests('beforeCharacter') : 0;
  const calls = {
    inference: earlyPick + sum(POINTS.map((point) => TRIES * passes(point) * requests(point))),
    reply: earlyReplies + replies * (hasTools ? limits.toolRounds + 1 : 1),
    story: stories(survey, replies),
    // The narrator's, and for each role what it witnessed and what only it was told.
    summary: 1 + 2 * survey.scenario.roles.length,
  };
  return { most: sum(Object.values(calls)), ...calls };
}
