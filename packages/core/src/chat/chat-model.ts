import { StageflagError } from '../errors.ts';
import { type MeteredModel, metered } from '../model/metered.ts';
import { addRequest } from '../model/usage.ts';
import type { TraceStep } from '../state/trace.ts';
import type { Live } from './live.ts';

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
      ledger.charge(serverId, usage.dollars);
    },
    finish: (prompt, ms, usage) => trace({ type: 'request', kind: prompt.kind, role: prompt.role, prompt, ms, usage }),
  });
}
