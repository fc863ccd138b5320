import { type Chat, type Member, type PartStatus, type Snapshot, StageflagError, suggest } from '#core';

/** The chat as of the last step, so that a test can read it without `await`. `parts` is by the acting player. */
export type Still = { snapshot: Snapshot; parts: Map<string | undefined, PartStatus[]> };

export function unknownName(what: 'part' | 'player', name: string, known: Iterable<string>): StageflagError {
  return new StageflagError(`unknown_${what}`, `The scene has no ${what} "${name}". ${suggest(name, known)}`);
}

export async function takeStill(chat: Chat, member: (name: string) => Member): Promise<Still> {
  const snapshot = await chat.snapshot();
  const parts: Still['parts'] = new Map([[undefined, await chat.parts()]]);
  for (const { id } of snapshot.players) parts.set(id, await chat.parts(member(id)));
  return { snapshot, parts };
}

export function playerNamed({ snapshot }: Still, name: string): Snapshot['players'][number] {
  const seated = new Map(snapshot.players.map((player) => [player.id, player]));
  const player = seated.get(name);
  if (!player) throw unknownName('player', name, seated.keys());
  return player;
}

export function partNamed(parts: PartStatus[], name: string): PartStatus {
  const statuses = new Map(parts.map((status) => [status.part.name, status]));
  const status = statuses.get(name);
  if (!status) throw unknownName('part', name, statuses.keys());
  return status;
}
