import { isDeepStrictEqual } from 'node:util';
import { roleOf } from '../firing/messages.ts';
import { offer } from '../firing/offer.ts';
import { allParts } from '../firing/parts.ts';
import type { ReplyPrompt, Tail, Toolbox } from '../model/model.ts';
import { lineOf, paragraphs } from '../model/prompt/lines.ts';
import { replyPrompt, replyTail, type Sources } from '../model/prompt/prompts.ts';
import type { Role } from '../scenario/compile-role.ts';
import { visibleTo } from '../state/entry.ts';
import { presentPlayers, rolesOnStage } from '../state/state.ts';
import type { Cue } from '../state/task.ts';
import { contextsFor, passages } from './contexts.ts';
import type { Sifted } from './sift.ts';
import { toolboxFor } from './toolbox.ts';
import { type RunningReply, sourcesOf, type Turn, viewOf } from './turn.ts';

/** In a crowd, only the latest to join are listed. The transcript names the rest when they speak. */
const ROSTER = 25;

export type Prepared = { prompt: ReplyPrompt; tail: Tail; tools: Sifted; contexts: Sifted };

function brief(turn: Turn, cue: Cue, sources: Sources): Omit<Prepared, 'prompt'> & { speaker: Role; toolbox: Toolbox } {
  const view = viewOf(turn, cue);
  const speaker = roleOf(turn.table, cue.role ?? '');
  const contexts = contextsFor(view, sources.entries);
  const { toolbox, sifted: tools } = toolboxFor(view);
  const able = allParts(view).filter(
    (part) => part.kind === 'action' && part.shortDescription && part.timing !== 'manual' && offer(view, part).offered,
  );
  const briefing = {
    onStage: rolesOnStage(turn.table.scenario, turn.state),
    players: presentPlayers(turn.state)
      .slice(-ROSTER)
      .map(({ id, name }) => ({ name, description: turn.host.persona(id)?.description })),
    contexts: contexts.shown,
    secrets: [speaker.secret, speaker.instructions].flatMap((text) => passages(view, { name: speaker.key }, text)),
    abilities: able.flatMap((part) => passages(view, part, part.shortDescription ?? [])),
  };
  return { speaker, toolbox, tools, contexts: contexts.sifted, tail: replyTail(briefing, speaker) };
}

/** A reply's first request, or the first after a cut, when its earlier calls are read from the transcript. */
export function firstPrompt(turn: Turn, cue: Cue, resumed = false): Prepared {
  const sources = sourcesOf(turn);
  const { speaker, toolbox, ...briefed } = brief(turn, cue, sources);
  const direction = paragraphs(
    briefed.tail.direction,
    resumed && 'This message was cut short. Go on from where it stopped, and repeat no call.',
  );
  const prompt = replyPrompt(sources, speaker, { ...briefed.tail, direction }, turn.table.limits.replyTokens);
  return { ...briefed, prompt: { ...prompt, toolbox, rounds: [], gaps: turn.host.gaps } };
}

/** The same request with one more round: the calls' results, and whatever else has changed. */
export function nextPrompt(turn: Turn, cue: Cue, { prompt, tail: sent, round, answers, seen }: RunningReply): Prepared {
  const { speaker, toolbox, ...briefed } = brief(turn, cue, sourcesOf(turn));
  const fresh = turn.record.entries.filter(({ seq }) => seq > seen);
  const results = round.calls.map(({ id }, index) => {
    const entry = fresh.find((one) => one.id === answers[index]);
    return { id, text: entry?.text ?? 'It was not run.', failed: entry?.kind !== 'call' || entry.status !== 'ok' };
  });
  const news = fresh
    .filter((entry) => !answers.includes(entry.id) && visibleTo(entry, { role: speaker.key }))
    .map((entry) => lineOf(entry).text);
  const changed = !isDeepStrictEqual(sent, briefed.tail);
  const tail = {
    direction: changed
      ? paragraphs('Things have changed. This replaces what held before.', briefed.tail.direction)
      : '',
    situation: paragraphs(news.join('\n'), changed && briefed.tail.situation),
  };
  return { ...briefed, prompt: { ...prompt, rounds: [...prompt.rounds, { ...round, results, tail, toolbox }] } };
}
