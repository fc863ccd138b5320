import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Answer, Output, Piecewise } from './answer.ts';
import type { Tokens } from './billing.ts';
import { type Refusal, tokensIn } from './wire.ts';

const errorTypes: Record<number, string> = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  402: 'billing_error',
  403: 'permission_error',
  404: 'not_found_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

export function sendError(response: ServerResponse, { status, message, code }: Refusal): void {
  const error = { type: errorTypes[status] ?? 'api_error', message, details: code && { error_code: code } };
  sendJson(response, status, { type: 'error', error });
}

/** One accepted request on its way out. `tokens.output` grows as it is sent, so an abort is billed for what it got. */
export type Delivery = { id: string; model: string; answer: Answer; output: Output; tokens: Tokens };

export function sendWhole(response: ServerResponse, delivery: Delivery): void {
  const { content, stop } = delivery.output;
  delivery.tokens.output = tokensIn(content.flatMap(({ pieces }) => pieces).join(''));
  if (breakOff(response, delivery.answer, false)) return;
  sendJson(response, 200, { ...envelope(delivery), content: content.map(whole), stop_reason: stop });
}

export async function sendStream(response: ServerResponse, delivery: Delivery): Promise<void> {
  const { answer, output, tokens } = delivery;
  const perDelta = answer.latency?.perDelta ?? 0;
  let sent = '';
  let deltas = 0;
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  emit(response, 'message_start', { message: envelope(delivery) });
  emit(response, 'ping', {});
  for (const [index, { block, pieces }] of output.content.entries()) {
    const opening = block.type === 'thinking' ? { ...block, thinking: '', signature: '' } : block;
    emit(response, 'content_block_start', { index, content_block: opening });
    for (const piece of pieces) {
      if (deltas === answer.after && breakOff(response, answer, true)) return;
      if (deltas++ > 0 && perDelta > 0) await sleep(perDelta);
      if (response.destroyed) return;
      sent += piece;
      tokens.output = tokensIn(sent);
      emit(response, 'content_block_delta', { index, delta: deltaOf(block.type, piece) });
    }
    if (block.type === 'thinking') {
      emit(response, 'content_block_delta', { index, delta: { type: 'signature_delta', signature: block.signature } });
    }
    emit(response, 'content_block_stop', { index });
  }
  if (breakOff(response, answer, true)) return;
  const delta = { stop_reason: output.stop, stop_sequence: null };
  emit(response, 'message_delta', { delta, usage: { output_tokens: tokens.output } });
  emit(response, 'message_stop', {});
  response.end();
}

/** Plays the answer's stream fault, and says whether it had one. Without a stream, each is a stall or a lost socket. */
function breakOff(response: ServerResponse, { fault }: Answer, streaming: boolean): boolean {
  if (fault === 'pings' && streaming) {
    const timer = setInterval(() => emit(response, 'ping', {}), 10);
    response.once('close', () => clearInterval(timer));
  }
  if (fault === 'stall' || fault === 'pings') return true;
  if (fault !== 'error_event' && fault !== 'close' && fault !== 'drop') return false;
  if (!streaming) response.destroy();
  else if (fault === 'drop') response.write('\n', () => response.socket?.end());
  else {
    if (fault === 'error_event') emit(response, 'error', { error: { type: errorTypes[529], message: 'Overloaded' } });
    response.end();
  }
  return true;
}

function emit(response: ServerResponse, type: string, data: object): void {
  response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
}

function envelope({ id, model, tokens }: Delivery): object {
  const usage = {
    input_tokens: tokens.input,
    output_tokens: tokens.output,
    cache_read_input_tokens: tokens.cacheRead,
    cache_creation_input_tokens: tokens.cacheWrite5m + tokens.cacheWrite1h,
    cache_creation: { ephemeral_5m_input_tokens: tokens.cacheWrite5m, ephemeral_1h_input_tokens: tokens.cacheWrite1h },
  };
  return { id, type: 'message', role: 'assistant', model, content: [], stop_reason: null, stop_sequence: null, usage };
}

function deltaOf(type: Piecewise['block']['type'], piece: string): object {
  if (type === 'text') return { type: 'text_delta', text: piece };
  if (type === 'thinking') return { type: 'thinking_delta', thinking: piece };
  return { type: 'input_json_delta', partial_json: piece };
}

/** A cut tool call looks valid here, as it does from the API. */
function whole({ block, pieces }: Piecewise): object {
  if (block.type === 'thinking') return block;
  if (block.type === 'text') return { ...block, text: pieces.join('') };
  try {
    return { ...block, input: JSON.parse(pieces.join('')) };
  } catch {
    return block;
  }
}
