import { mayUse, offer, offerByHand } from '../firing/offer.ts';
import { allParts } from '../firing/parts.ts';
import { describe } from '../firing/read.ts';
import { flagNames } from '../rules/flags.ts';
import type { Entry } from '../state/entry.ts';
import { approvalsOf, isReportedCut, statusOf } from '../state/head.ts';
import type { Member } from '../state/input.ts';
import { viewerOf } from '../state/memory.ts';
import { type Holder, rolesOnStage } from '../state/state.ts';
import { tidyName, withNewcomer } from '../turn/players.ts';
import type { Holdings, PartStatus, Snapshot, Summary } from './chat.ts';
import { buttonsOf } from './controls.ts';
import { isOrphan, type Live, present } from './live.ts';

function holdingsOf({ flags, variables }: Holder): Holdings {
  return { flags: flagNames(flags), flagDetails: structuredClone(flags), variables: structuredClone(variables) };
}

export function snapshotOf(live: Live): Snapshot {
  const { head, table } = live;
  const { state } = present(live);
  return {
    ...holdingsOf(state),
    status: isOrphan(live) && statusOf(head) === 'playing' ? 'paused' : statusOf(head),
    style: head.style,
    time: { ...state.now },
    players: state.players.map((player) => {
      const persona = head.personas.find((one) => one.player === player.id);
      const { id, name, present: isPresent } = player;
      return {
        ...holdingsOf(player),
        id,
        name,
        present: isPresent,
        persona: persona && { name: persona.name, description: persona.description },
      };
    }),
    onStage: rolesOnStage(table.scenario, state).map(({ key }) => key),
    buttons: buttonsOf(live),
    approvals: approvalsOf(head),
    cut: isReportedCut(head),
    setAside: structuredClone(state.setAside),
  };
}

/** Someone who has not joined yet is judged as the newcomer that their first input would make them. */
export function partsFor(live: Live, member: Member | undefined): PartStatus[] {
  const { table, state } = present(live);
  const seated = member ? withNewcomer(table.scenario, state, { id: member.id, name: tidyName(member.name) }) : state;
  const view = { table, state: seated, cue: { player: member?.id } };
  return allParts(view).map((part) => ({
    part,
    description: describe(view, part, part.description),
    offer: member || part.kind === 'button' ? offerByHand(view, part) : offer(view, part),
    usable: mayUse(part, member),
  }));
}

export function summariesOf({ head }: Live): Summary[] {
  return head.state.memory.summaries.flatMap(({ views, text }) => views.map((view) => ({ ...viewerOf(view), text })));
}

/** Reads back only as far as it must. */
export async function transcriptOf({ head, log }: Live, after: number): Promise<Entry[]> {
  const pages = [[head.turn]];
  if (head.turn.after > after) {
    for await (const page of log.pages(head.turn.number)) {
      pages.push(page);
      if (page.some((record) => record.after <= after)) break;
    }
  }
  return pages
    .reverse()
    .flat()
    .flatMap(({ entries }) => entries.filter(({ seq }) => seq > after));
}
