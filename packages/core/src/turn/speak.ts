import { witnessesIn } from '../firing/messages.ts';
import type { ReplyEvent, ReplyPrompt } from '../model/model.ts';
import type { Role } from '../scenario/compile-role.ts';
import { Speech } from './speech.ts';
import { addEntry, freshId, type Turn } from './turn.ts';

type End = Omit<ReplyEvent & { type: 'end' }, 'type'>;

function speechFor({ table: { scenario }, state }: Turn, speaker: Role): Speech {
  const others = [
    ...scenario.roles.filter((role) => role !== speaker).flatMap(({ aliases }) => aliases),
    ...state.players.map(({ name }) => name),
    scenario.narrator.name,
  ];
  return new Speech(speaker.aliases, speaker.speaksForOthers ? [] : others);
}

/** Streams one request, and adds its text to the turn. If it fails, what was shown is taken back. */
export async function speak(
  turn: Turn,
  prompt: ReplyPrompt,
  speaker: Role,
  reply: string,
): Promise<End & { text: string }> {
  const { host, signal } = turn;
  const speech = speechFor(turn, speaker);
  const byline = { role: speaker.key, speaker: speaker.name };
  const abort = new AbortController();
  const stop = (): void => abort.abort(signal.reason);
  /** Set while any text is showing. */
  let id: string | undefined;
  let end: End = { calls: [] };

  function retract(): void {
    if (id) host.emit({ type: 'retract', ids: [id] });
    id = undefined;
  }

  function show({ text, restarted }: ReturnType<Speech['push']>): void {
    if (restarted) retract();
    if (!text) return;
    id ??= freshId(turn);
    host.emit({ type: 'text', id, ...byline, delta: text });
  }

  signal.throwIfAborted();
  signal.addEventListener('abort', stop);
  try {
    for await (const event of turn.model.reply(prompt, abort.signal)) {
      if (event.type === 'end') end = event;
      else show(speech.push(event.delta));
      if (speech.stopped && event.type === 'text' && !event.mayBeReasoning) break;
    }
    show(speech.push('', true));
  } catch (error) {
    retract();
    throw error;
  } finally {
    signal.removeEventListener('abort', stop);
    if (speech.stopped) abort.abort();
  }
  const { text, stopped } = speech;
  if (id) addEntry(turn, { kind: 'character', ...byline, text, reply, witnesses: witnessesIn(turn, speaker.key) }, id);
  return stopped ? { text, calls: [] } : { ...end, text };
}
