import { visibleTo } from '#core';
import type { Verb } from '../custom-id.ts';
import { approvalCard, callCard } from '../outbound/cards.ts';
import { request, type SceneCaller } from './caller.ts';
import { askOrFire, fire } from './fire.ts';

const GONE = 'That is no longer in the scene.';

async function openPill({ chat, answer }: SceneCaller, id: string): Promise<unknown> {
  const entry = await chat.entry(id);
  return entry?.kind === 'call' && visibleTo(entry, 'everyone')
    ? answer.show({ embeds: [callCard(entry)] })
    : answer.say(GONE);
}

async function openWhisper({ chat, answer, player }: SceneCaller, id: string): Promise<unknown> {
  const entry = await chat.entry(id);
  if (entry?.kind !== 'whisper') return answer.say(GONE);
  return answer.say(visibleTo(entry, { player: player.id }) ? entry.text : 'That whisper is for someone else.');
}

async function openApproval({ chat, answer, player }: SceneCaller, id: string): Promise<unknown> {
  const approval = (await chat.snapshot()).approvals.find((waiting) => waiting.id === id);
  if (!approval) return answer.say('That has already been answered.');
  const mayRead = player.gameMaster || (approval.approver === 'player' && approval.player === player.id);
  return mayRead
    ? answer.show({ embeds: [approvalCard(approval, 'private')] })
    : answer.say('That is not yours to answer.');
}

function answerApproval(caller: SceneCaller, approval: string, allow: boolean): Promise<unknown> {
  return request(caller, () => caller.chat.answer({ approval, player: caller.player, allow }));
}

/** What each of our buttons does. A custom id may be stale or forged, so nothing is taken on its word. */
export const PRESSES: Partial<Record<Verb, (caller: SceneCaller, subject: string) => Promise<unknown>>> = {
  press: (caller: SceneCaller, name: string) => fire(caller, 'press', name),
  ask: (caller: SceneCaller, name: string) => askOrFire(caller, 'press', name),
  pill: openPill,
  whisper: openWhisper,
  details: openApproval,
  allow: (caller: SceneCaller, id: string) => answerApproval(caller, id, true),
  deny: (caller: SceneCaller, id: string) => answerApproval(caller, id, false),
  retry: (caller: SceneCaller) => request(caller, () => caller.chat.retry({ cutOnly: true })),
};
