import { StageflagError } from '../errors.ts';
import { type EarlyModel, early } from '../model/early.ts';
import { type MeteredModel, metered } from '../model/metered.ts';
import { addRequest } from '../model/usage.ts';
import type { TraceStep } from '../state/trace.ts';
import type { Live } from './live.ts';

/** After this long the prompt cache is cold, so a wrong early reply would cost a whole prompt. */
const COLD_SECONDS = 3600;

/** The engine's model as this chat may use it: within the caps, in its server's turn, and on its bill. */
export function modelFor(live: Live, trace: (step: TraceStep) => void): MeteredModel {
  const { model, modelCalls, ledger, counts } = live.services;
  const { serverId } = live.head.origin;
  return metered(model, {
    async admit(signal) {
      const leave = await modelCalls.enter(serverId ?? live.id, signal);
      try {
        const capped = await ledger.capped(serverId);
        if (capped) throw new StageflagError('spending_cap', capped);
        signal.throwIfAborted();
        return leave;
      } catch (error) {
        leave();
        throw error;
      }
    },
    spend(usage) {
      live.usage = addRequest(live.usage, usage);
      counts.usage = addRequest(counts.usage, usage);
      ledger.charge(usage.dollars, serverId);
    },
    finish: (prompt, ms, usage) => trace({ type: 'request', kind: prompt.kind, role: prompt.role, prompt, ms, usage }),
  });
}

/** The same for one turn, whose reply may start early while no one else waits for the model. */
export function earlyModelFor(live: Live, trace: (step: TraceStep) => void): EarlyModel {
  const { earlyReply, modelCalls } = live.services;
  const model = early(
    modelFor(live, trace),
    live.hindsight,
    ({ gaps }) => (gaps.at(-1) ?? 0) < COLD_SECONDS && modelCalls.hasRoom(),
  );
  return earlyReply ? model : { ...model, expect: () => {} };
}
