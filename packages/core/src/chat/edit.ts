import type { Entry } from '../state/entry.ts';
import type { Input } from '../state/input.ts';
import { outdated } from '../state/memory.ts';
import { OK, type Outcome } from '../state/outcome.ts';
import type { State } from '../state/state.ts';
import { tidyName } from '../turn/players.ts';
import { commit } from './commit.ts';
import { erase, NOT_FOUND } from './erase.ts';
import { tooLong } from './inbox.ts';
import { flushed, type Live } from './live.ts';
import { holdsAny, isNamed, rewriteStates, rewriteTurns, turnsWith } from './rewrite.ts';

type Change = { text?: string; speaker?: string; id?: string };

function editEntry(entry: Entry, { text = entry.text, speaker, id }: Change): Entry {
  if (entry.kind !== 'player') return { ...entry, text };
  return { ...entry, text, speaker: speaker ?? entry.speaker, messageId: id ?? entry.messageId };
}

function editInput(input: Input, { text, speaker, id }: Change): Input {
  if (input.kind !== 'message') return input;
  return { ...input, text: text ?? input.text, alias: speaker ?? input.alias, messageId: id ?? input.messageId };
}

/** A game master's summary outlasts a player's edit. Only an erasure takes it away. */
function afterEdit(state: State, turn: number): State {
  const memory = state.memory.edited ? state.memory : outdated(state.memory, turn);
  return memory === state.memory ? state : { ...state, memory };
}

/** Changes a message in the record or the inbox, once the running turn is over. What it caused stays. */
export async function edit(live: Live, id: string, given: Change): Promise<Outcome> {
  const long = tooLong(live, given.text ?? '');
  if (long) return long;
  if (given.text?.trim() === '') return erase(live, [id]);
  const change = { ...given, speaker: given.speaker && tidyName(given.speaker) };
  await flushed(live);
  // An edit that is waiting may give a message this id.
  if (!live.queue.hasJobs && !(await holdsAny(live, [id]))) return NOT_FOUND;
  return live.queue.add(async () => {
    if (!(await holdsAny(live, [id]))) return NOT_FOUND;
    const turns = await turnsWith(live, [id]);
    const [oldest] = turns;
    if (oldest) await rewriteStates(live, oldest.number, (state) => afterEdit(state, oldest.number));
    await rewriteTurns(live, turns, (entry) => (isNamed(entry, [id]) ? editEntry(entry, change) : entry));
    await commit(live, (head) => ({
      ...head,
      inbox: head.inbox.map((input) => (isNamed(input, [id]) ? editInput(input, change) : input)),
    }));
    return OK;
  });
}
