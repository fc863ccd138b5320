import { explain, type PartStatus, type Scenario, type Snapshot } from '#core';
import type { Question } from '../workbench/by-hand.ts';
import { namesAt, type Post, postsOf } from '../workbench/posts.ts';
import { memberOf } from '../workbench/table.ts';
import type { Turn } from '../workbench/timeline.ts';
import type { Workbench } from '../workbench/workbench.ts';

const SHOWN_POSTS = 300;

/** `left` is what remains until it clears by itself. */
export type FlagView = { name: string; on: boolean; left?: { messages?: number; seconds?: number } };

/** What the chat holds, or with `player` what one player does. Variables are JSON texts. */
export type HoldingsView = { player?: { id: string; name: string }; flags: FlagView[]; variables: [string, string][] };

export type PartView = {
  name: string;
  kind: string;
  description: string;
  notes?: string;
  traits: string[];
  when?: string;
  whyNot?: string;
  usable: boolean;
};

/** All that the page draws. Each key is sent again when it changes. */
export type View = {
  scene: { name: string; path: string; understudy: boolean; reloads: number; loadError?: string; status: string };
  people: { me: string; seats: { name: string; gameMaster: boolean }[]; names: Record<string, string> };
  cast: { key: string; name: string; onStage: boolean; writing: boolean }[];
  time: { messages: number; seconds: number };
  posts: Post[];
  holdings: HoldingsView[];
  parts: PartView[];
  turns: readonly Turn[];
  hand: { on: boolean; question?: Question };
};

function holdingsOf(snapshot: Snapshot, { names }: Scenario, player?: Snapshot['players'][number]): HoldingsView {
  const { flagDetails, variables } = player ?? snapshot;
  const owner = player ? 'player' : 'chat';
  const declared = [...names.flags].filter(([name, flag]) => flag.owner === owner && flag.settable && name[0] !== '_');
  const all = new Set([...declared.map(([name]) => name), ...flagDetails.map(({ name }) => name)]);
  const flags = [...all].map((name): FlagView => {
    const flag = flagDetails.find((set) => set.name === name);
    const left = (unit: 'messages' | 'seconds'): number | undefined =>
      flag?.until?.[unit] && Math.ceil(flag.until[unit] - snapshot.time[unit]);
    return { name, on: Boolean(flag), left: flag?.until && { messages: left('messages'), seconds: left('seconds') } };
  });
  return {
    player: player && { id: player.id, name: player.name },
    flags,
    variables: Object.entries(variables).map(([name, value]) => [name, JSON.stringify(value ?? null)]),
  };
}

function partView({ part, description, offer, usable }: PartStatus): PartView {
  const { name, kind, notes, when } = part;
  const traits = [
    kind === 'action' && `layer ${part.layer}`,
    (kind === 'action' || kind === 'event') && part.timing,
    kind === 'tool' && part.display,
    part.role,
    part.approval && 'needs approval',
    part.once && 'once',
    part.runtime && 'made at run time',
  ];
  return {
    name,
    kind,
    description,
    notes,
    traits: traits.filter((trait) => typeof trait === 'string'),
    when: when && ('source' in when ? when.source : 'a function'),
    whyNot: offer.offered ? undefined : explain(offer),
    usable,
  };
}

export async function viewOf({ path, table, status, hand, timeline, chat }: Workbench): Promise<View> {
  const { scenario, understudy, reloads, loadError, speaking } = status;
  const [snapshot, parts] = await Promise.all([chat().snapshot(), chat().parts(memberOf(table.me()))]);
  return {
    scene: { name: scenario.name, path, understudy, reloads, loadError, status: snapshot.status },
    people: {
      me: table.me().person.name,
      seats: table.seats.map(({ person, gameMaster }) => ({ name: person.name, gameMaster })),
      names: namesAt(table),
    },
    cast: scenario.roles.map(({ key, name }) => ({
      key,
      name,
      onStage: snapshot.onStage.includes(key),
      writing: key === speaking && status.awaited.size === 0,
    })),
    time: { messages: snapshot.time.messages, seconds: Math.floor(snapshot.time.seconds) },
    posts: postsOf(table).slice(-SHOWN_POSTS),
    holdings: [undefined, ...snapshot.players].map((player) => holdingsOf(snapshot, scenario, player)),
    parts: parts.map(partView),
    turns: timeline.turns,
    hand: { on: hand.isOn(), question: hand.question() },
  };
}
