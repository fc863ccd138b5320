import { StageflagError } from '../errors.ts';
import { roleOf } from '../firing/messages.ts';
import { copyAsJson } from '../rules/json.ts';
import type { ChatEvent } from '../state/events.ts';
import type { Member, Persona, Request } from '../state/input.ts';
import { viewOf } from '../state/memory.ts';
import { OK, type Outcome, refusal } from '../state/outcome.ts';
import type { Task } from '../state/task.ts';
import { tidyName } from '../turn/players.ts';
import { answerApproval } from './approvals.ts';
import type { Chat, FireOptions } from './chat.ts';
import { commit } from './commit.ts';
import { edit } from './edit.ts';
import { erase, forget } from './erase.ts';
import { checkMember, submit, tooLong } from './inbox.ts';
import { type Live, settled } from './live.ts';
import { play } from './play.ts';
import { isNamed, turnsWith } from './rewrite.ts';
import { partsFor, snapshotOf, summariesOf, transcriptOf } from './snapshot.ts';
import { orphaned, setStatus } from './status.ts';
import { retry, undo } from './undo.ts';

const PERSONA_LENGTH = 1000;

/** How a handle reaches its chat, which may have to be loaded first. */
export type Access = {
  use<Result>(work: (live: Live) => Result | Promise<Result>): Promise<Result>;
  subscribe(listener: (event: ChatEvent) => void): () => void;
};

async function setPersona(live: Live, { id }: Member, persona: Persona | undefined): Promise<Outcome> {
  if ((persona?.description?.length ?? 0) > PERSONA_LENGTH)
    return refusal('too_long', `A persona's description holds at most ${PERSONA_LENGTH} characters.`);
  const worn = persona ? [{ player: id, name: tidyName(persona.name), description: persona.description }] : [];
  await commit(live, (head) => ({
    ...head,
    personas: [...head.personas.filter(({ player }) => player !== id), ...worn],
  }));
  return OK;
}

/** A game master's edit is a turn of its own, which may be made while the chat is paused. */
function editTurn(live: Live, task: Task): Outcome | Promise<Outcome> {
  const uninterrupted = new AbortController().signal;
  return orphaned(live) ?? live.queue.add(() => play(live, uninterrupted, { aside: true, plan: () => [task] }));
}

export function chatHandle(
  { id, scenario, origin }: Pick<Chat, 'id' | 'scenario' | 'origin'>,
  { use, subscribe }: Access,
): Chat {
  const fire =
    (source: Request['source']) =>
    (options: Omit<FireOptions, 'player'> & { player?: Member }): Promise<Outcome> =>
      use((live) => {
        const player = options.player || source !== 'trigger' ? checkMember(options.player) : undefined;
        const args = JSON.parse(JSON.stringify(options.arguments ?? {}));
        return submit(
          live,
          { kind: 'fire', source, name: String(options.name), arguments: args, player, reply: options.reply },
          options.id,
        );
      });

  return {
    id,
    scenario,
    origin,
    subscribe,

    send: ({ player, text, id: messageId, replyTo, reply = true, alias, late }) =>
      use((live) => {
        if (typeof text !== 'string')
          throw new StageflagError('bad_input', 'A message needs its text as a string: chat.send({ player, text }).');
        return submit(
          live,
          { kind: 'message', player: checkMember(player), text, messageId, replyTo, reply, alias, late },
          messageId,
        );
      }),
    press: fire('button'),
    use: fire('command'),
    trigger: fire('trigger'),
    dispatch: (name, args = {}, player) =>
      use((live) =>
        submit(live, {
          kind: 'app',
          name,
          arguments: copyAsJson(args, "An app event's arguments"),
          player: player && checkMember(player),
        }),
      ),
    answer: ({ approval, player, allow }) => use((live) => answerApproval(live, approval, checkMember(player), allow)),
    join: (player) => use((live) => submit(live, { kind: 'join', player: checkMember(player) })),
    leave: (player) => use((live) => submit(live, { kind: 'leave', player: checkMember(player) })),
    setPersona: (player, persona) => use((live) => setPersona(live, checkMember(player), persona)),

    adjust: ({ flags, variables, player }) =>
      use((live) => editTurn(live, { do: 'adjust', flags, variables: copyAsJson(variables, 'A variable'), player })),
    undo: () => use((live) => live.queue.add(() => undo(live))),
    retry: ({ cutOnly = false } = {}) => use((live) => live.queue.add((signal) => retry(live, signal, cutOnly))),
    pause: () => use((live) => live.queue.add(() => setStatus(live, 'paused'), { urgent: true })),
    resume: () => use((live) => live.queue.add(() => setStatus(live, 'playing'))),
    end: () => use((live) => live.queue.add(() => setStatus(live, 'ended'), { urgent: true })),

    edit: (messageId, change) => use((live) => edit(live, messageId, change)),
    erase: (...ids) => use((live) => erase(live, ids)),
    forget: (player) => use((live) => forget(live, player)),

    snapshot: () => use(snapshotOf),
    transcript: ({ after = 0 } = {}) => use((live) => transcriptOf(live, after)),
    entry: (entryId) =>
      use(async (live) => (await turnsWith(live, [entryId]))[0]?.entries.find((entry) => isNamed(entry, [entryId]))),
    parts: (player) => use((live) => partsFor(live, player)),
    inspect: () =>
      use(async ({ head: { turn }, log }) => ({
        turn: turn.number,
        entries: turn.entries,
        steps: await log.trace(turn.number),
      })),
    summaries: () => use(summariesOf),
    setSummary: ({ text, role, secret }) =>
      use(
        (live) =>
          tooLong(live, text) ??
          editTurn(live, {
            do: 'summary',
            text: text.trim(),
            view: viewOf({ role: role && roleOf(live.table, role).key, secret }),
          }),
      ),
    usage: () =>
      use(async ({ usage, services }) => ({ ...usage, today: await services.ledger.spending(origin.serverId) })),
    settled: () => use(settled),
  };
}
