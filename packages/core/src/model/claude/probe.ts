import { type ClaudeOptions, Connection } from './connection.ts';
import { Fault, faultOf, isApiError } from './faults.ts';
import { type Finding, failed, runTrials } from './trials.ts';

export type { Finding };

/**
 * Checks the key and both models without spending a token. `thorough` goes on to make four small requests, which try
 * what stageflag assumes of the API. Every failure comes back as a finding.
 */
export async function probeClaude(
  options: ClaudeOptions = {},
  { thorough = false }: { thorough?: boolean } = {},
): Promise<Finding[]> {
  // The trials report a fallback themselves.
  const silent = { info: (): void => {}, warn: (): void => {}, error: (): void => {} };
  let connection: Connection;
  try {
    connection = new Connection({ stallSeconds: thorough ? undefined : 10, ...options, logger: silent });
  } catch (error) {
    if (error instanceof Fault) return [failed(error.code === 'model_key' ? 'API key' : 'Model options', error)];
    throw error;
  }
  const findings = await checkModels(connection);
  return thorough && findings.every(({ ok }) => ok) ? [...findings, ...(await runTrials(connection))] : findings;
}

async function checkModels(connection: Connection): Promise<Finding[]> {
  const { origin, replyModel, inferenceModel } = connection;
  try {
    const models = await Promise.all([
      checkModel(connection, 'Reply model', replyModel),
      checkModel(connection, 'Inference model', inferenceModel),
    ]);
    return [{ name: 'API key', ok: true, detail: `${origin} did not refuse it.` }, ...models];
  } catch (error) {
    const fault = faultOf(error, replyModel, connection);
    return [failed(fault.code === 'model_key' ? 'API key' : 'Model server', fault)];
  }
}

/** Throws what is wrong with the key or the server, so that it is reported once and not for each model. */
async function checkModel(connection: Connection, name: string, model: string): Promise<Finding> {
  const unconfirmed = { name, ok: true, detail: `${model}, which ${connection.origin} could not confirm.` };
  try {
    const info = await (await connection.transport()).client.models.retrieve(model);
    if (info?.type !== 'model') return unconfirmed;
    if (info.lifecycle === 'retired')
      return { name, ok: false, detail: `${model} is retired.`, remedy: 'Choose another.' };
    const ending = info.lifecycle === 'deprecated' ? `, which retires ${info.retires_at?.slice(0, 10) ?? 'soon'}` : '';
    return { name, ok: true, detail: `${model}${ending}.` };
  } catch (error) {
    const fault = faultOf(error, model, connection);
    if (['model_key', 'model_unreachable', 'model_stalled'].includes(fault.code)) throw fault;
    // A server without the Models API answers 404 too, but without Anthropic's request id.
    const missing = fault.code === 'model_unknown' && isApiError(error) && error.requestID;
    return missing ? failed(name, fault) : unconfirmed;
  }
}
