import { claude, createEngine, type EngineOptions } from 'stageflag';
import { type Answer, type MessagesApi, startMessages } from '../../test/support/messages/server.ts';
import { callPerLayer } from '../baselines/call-per-layer.ts';
import { prose } from './prose.ts';
import { playTurns, sqliteStore } from './rig.ts';
import { picksIn, type Scene, scenarioOf } from './scene.ts';

/** One chat of a contender, on a stand-in of its own. */
export type Contender = {
  api: MessagesApi;
  say(text: string, onText?: () => void): Promise<void>;
  close(): Promise<void>;
};

type Latencies = { pass: number; firstToken: number };

/** Replies of 500 characters and summaries of 2,000. Picks are the ones that the player's message names. */
function startModel({ pass, firstToken }: Latencies): Promise<MessagesApi> {
  let replies = 0;
  return startMessages({
    script({ kind, text, body }): Answer {
      if (kind === 'inference') return { picks: picksIn(text), latency: { firstToken: pass } };
      return { text: prose(body.model.includes('haiku') ? 2000 : 500, replies++), latency: { firstToken } };
    },
  });
}

async function finish(api: MessagesApi): Promise<void> {
  await api.close();
  if (api.refused.length > 0) throw new Error(`The stand-in refused a request: ${api.refused[0]}`);
}

export async function baseline(scene: Scene, latencies: Latencies): Promise<Contender> {
  const api = await startModel(latencies);
  return { api, say: callPerLayer(scene, api.url, api.key), close: () => finish(api) };
}

export async function stageflag(
  scene: Scene,
  latencies: Latencies,
  options: Partial<EngineOptions> = {},
): Promise<Contender> {
  const api = await startModel(latencies);
  const model = claude({ baseURL: api.url, apiKey: api.key, now: api.now });
  // The scene has no timers, and time passes only when the stand-in's clock is moved.
  const clock = { now: api.now, after: () => (): void => {} };
  const engine = await createEngine({
    scenarios: [scenarioOf(scene)],
    model,
    clock,
    store: sqliteStore(),
    budget: false,
    ...options,
  });
  const chat = await engine.start('bench', 'bench');
  return {
    api,
    async say(text, onText) {
      const stop = chat.subscribe(({ type }) => type === 'text' && onText?.());
      await playTurns(chat, 1, () => text);
      stop();
    },
    close: () => engine.close().then(() => finish(api)),
  };
}
