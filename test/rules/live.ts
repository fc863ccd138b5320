import { type ChatEvent, createEngine, type EngineOptions, type Model, openStore, type Scenario } from 'stageflag';
import { onTestFinished } from 'vitest';
import type { Layer, Prompt, ReplyEvent, ReplyPrompt, ToolCall } from '#core';
import { logbook } from './inn.ts';

export const ana = { id: 'u1', name: 'Ana' };
export const bo = { id: 'u2', name: 'Bo' };

/** One round of a reply: its text in these deltas, and then its calls. */
export async function* round(deltas: string[], ...calls: Omit<ToolCall, 'id'>[]): AsyncIterable<ReplyEvent> {
  for (const delta of deltas) yield { type: 'text', delta };
  yield { type: 'end', calls: calls.map((call, index) => ({ id: `call_${index}`, ...call })) };
}

export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

/** A chat on a hand-written model, for what a rehearsal does not show: streaming, order, failures and waiting. */
export async function goLive(scenario: Scenario, model: Partial<Model> = {}, options: Partial<EngineOptions> = {}) {
  const { reply = () => round(['Okay.']), pick = async () => ({}), write = async () => 'Something happens.' } = model;
  const replies: ReplyPrompt[] = [];
  const passes: { prompt: Prompt; layers: Layer[] }[] = [];
  const writings: Prompt[] = [];
  const events: ChatEvent[] = [];
  const logger = logbook();
  const engine = await createEngine({
    scenarios: [scenario],
    store: openStore('memory:'),
    budget: false,
    earlyReply: false,
    logger,
    model: {
      reply(prompt, request) {
        replies.push(prompt);
        return reply(prompt, request);
      },
      pick(prompt, layers, request) {
        passes.push({ prompt, layers });
        return pick(prompt, layers, request);
      },
      write(prompt, request) {
        writings.push(prompt);
        return write(prompt, request);
      },
    },
    ...options,
  });
  onTestFinished(() => engine.close({ graceSeconds: 0 }));
  engine.subscribe((event) => events.push(event));
  const chat = await engine.start('table', scenario.name, { origin: { serverId: 's1', channelId: 'c1' } });
  const transcript = async () => (await chat.transcript()).map(({ kind, text }) => `${kind}: ${text}`);
  return { engine, chat, events, replies, passes, writings, transcript, logged: logger.lines };
}
