import { randomUUID } from 'node:crypto';
import { StageflagError } from '../errors.ts';
import type { Head } from '../state/head.ts';
import type { Input, InputBody, Member } from '../state/input.ts';
import { type Outcome, type Refusal, refusal } from '../state/outcome.ts';
import { indexedIds } from '../store/chat-log.ts';
import type { Arriving } from './beginning.ts';
import { breakDown, commit } from './commit.ts';
import { isFree, playInputs } from './duties.ts';
import type { Live } from './live.ts';
import { standstill } from './status.ts';

const RECENT = 30;

/** Only what the engine needs is stored, whatever object the host passes. */
export function checkMember(member: Member | undefined): Member {
  if (typeof member?.id !== 'string' || !member.id || typeof member.name !== 'string') {
    throw new StageflagError('bad_input', "A player is { id, name }, both strings: { id: 'u1', name: 'Ana' }.");
  }
  return { id: member.id, name: member.name.slice(0, 200), gameMaster: Boolean(member.gameMaster) };
}

export function tooLong(live: Live, text: string): Refusal | undefined {
  const { textLength } = live.services.limits;
  return text.length > textLength
    ? refusal('too_long', `That is too long. The limit is ${textLength} characters.`)
    : undefined;
}

async function isRepeat({ head, log }: Live, input: Input): Promise<boolean> {
  if ([...head.recent, ...head.inbox].some(({ id }) => id === input.id)) return true;
  if (input.kind === 'message') {
    return (
      input.messageId !== undefined &&
      (indexedIds(head.turn).includes(input.messageId) || (await log.locate(input.messageId)) !== undefined)
    );
  }
  if (input.kind !== 'fire' || input.source !== 'button') return false;
  const waiting = [...head.inbox, ...head.approvals.flatMap(({ request }) => request ?? [])];
  return waiting.some(
    (other) => other.kind === 'fire' && other.name === input.name && other.player?.id === input.player?.id,
  );
}

async function overCap(live: Live): Promise<Refusal | undefined> {
  const { ledger } = live.services;
  const { serverId } = live.head.origin;
  const capped = await ledger.capped(serverId);
  if (!capped) return undefined;
  const repeated = !ledger.tell(serverId);
  await ledger.save();
  return { ...refusal('spending_cap', capped), repeated };
}

function isLate(input: Input): boolean {
  return input.kind === 'message' && Boolean(input.late);
}

async function whyNot(live: Live, input: Input): Promise<Refusal | undefined> {
  const { head, services, told } = live;
  const stopped = standstill(live);
  if (stopped) return stopped;
  if (input.kind === 'message' && !input.text.trim()) return refusal('bad_arguments', 'The message is empty.');
  const long = tooLong(live, input.kind === 'message' ? input.text : JSON.stringify(input));
  if (long) return long;
  if (await isRepeat(live, input)) return refusal('duplicate', 'That is already being dealt with.');
  if (head.inbox.length + head.approvals.length >= services.limits.inbox) {
    const repeated = Boolean(told.inboxFull);
    told.inboxFull = true;
    return {
      ...refusal('inbox_full', 'Too much is waiting in this scene, so that was not heard. Try again in a moment.'),
      repeated,
    };
  }
  if (head.inbox.length === 0) told.inboxFull = false;
  return (
    (input.player && !isLate(input) && services.rateCap.check(input.player.id)) ||
    (input.kind === 'message' ? overCap(live) : undefined)
  );
}

/** An input that is stored. Its outcome is wrapped, so that the next arrival does not wait for it. */
type Accepted = { outcome: Outcome | Promise<Outcome> };

/** A message to a free chat shares its turn's first commit, which spares the player one wait for the store. */
function accept(live: Live, input: Input, admit: Arriving['admit']): Promise<Accepted> {
  const { id } = input;
  const atOnce = input.kind === 'message' && isFree(live);
  return new Promise((resolve, reject) => {
    const stored = (): void => {
      resolve({ outcome: turn ?? live.queue.waitFor(id) });
      live.emit({ type: 'accepted', id });
      void live.queue.wake();
    };
    const turn = atOnce ? live.queue.add(playInputs(live, [input], { admit, stored }), { id }) : undefined;
    (turn ?? commit(live, admit, { stored })).catch(reject);
  });
}

/** Stores an input, in the order of arrival, and resolves when its turn is over. */
export async function submit(live: Live, body: InputBody, id: string = randomUUID()): Promise<Outcome> {
  const input: Input = { ...body, id };
  const { outcome } = await live.arrivals(async (): Promise<Accepted> => {
    const refused = await whyNot(live, input).catch((error) => Promise.reject(breakDown(live, error)));
    if (refused) return { outcome: refused };
    const arrivals = input.player
      ? [{ id, player: input.player.id, at: isLate(input) ? 0 : live.services.clock.now() }]
      : [];
    for (const arrival of arrivals) live.services.rateCap.count(arrival);
    const admit = (head: Head): Head => ({
      ...head,
      inbox: [...head.inbox, input],
      recent: [...head.recent, ...arrivals].slice(-RECENT),
    });
    return accept(live, input, admit);
  });
  return outcome;
}
