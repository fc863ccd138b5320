import { onTestFinished } from 'vitest';
import { claude } from '../../packages/core/src/model/claude/claude.ts';
import { startMessages } from '../support/messages/server.ts';

/** A stand-in, and a model that talks to it. */
export async function setUp(options = {}, serverOptions = {}) {
  const api = await startMessages(serverOptions);
  onTestFinished(() => api.close());
  const spent = [];
  const warnings = [];
  const logger = { info() {}, error() {}, warn: (details, message) => warnings.push({ ...details, message }) };
  const model = claude({ baseURL: api.url, apiKey: api.key, logger, now: api.now, ...options });
  const controller = new AbortController();
  const request = { signal: controller.signal, spend: (usage) => spent.push(usage) };

  async function say(overrides = {}) {
    const deltas = [];
    for await (const event of model.reply(replyPrompt(overrides), request)) {
      if (event.type === 'end') return { ...event, deltas, text: deltas.join('') };
      deltas.push(event.delta);
    }
  }

  const dollars = () => spent.reduce((sum, usage) => sum + usage.dollars, 0);
  return { api, model, request, controller, spent, warnings, say, dollars };
}

export const world = (text) => ({ from: 'world', text });
export const character = (text) => ({ from: 'character', text });
export const noTail = { direction: '', situation: '' };
export const longSystem = 'The inn is old and the storm is loud. '.repeat(500);

export function schema(properties = {}, required = Object.keys(properties)) {
  return { type: 'object', properties, required };
}

export function tool(name, presence, description = `About ${name}.`) {
  return { name, description, schema: schema(), presence };
}

export function prompt(kind, overrides = {}) {
  const tail = { direction: 'You are Mara.', situation: 'Ana is here.' };
  return { kind, system: 'Play the inn.', history: [world('Ana: Hello.')], tail, maxTokens: 400, ...overrides };
}

export function replyPrompt(overrides = {}) {
  return { ...prompt('reply'), toolbox: { tools: [], offered: [] }, rounds: [], gaps: [], ...overrides };
}

/** The round that the engine would hand back after running a reply's calls. */
export function roundOf({ text, calls, native }, toolbox, tail = noTail) {
  const results = calls.map(({ id }) => ({ id, text: 'Done.', failed: false }));
  return { text, calls, native, results, tail, toolbox };
}
