import { onceFlag } from '../rules/flags.ts';
import { compilePart } from './compile-part.ts';
import { compileRole, type Role } from './compile-role.ts';
import { declareState, initialFlagsOf } from './compile-state.ts';
import type { Style } from './definition.ts';
import { LAYER_FIELDS, NARRATOR_FIELDS, PART_FIELDS, STATE_FIELDS, WORLD_FIELDS } from './fields.ts';
import { compileText, type Names, noSuch, type Owner, onceOwner } from './names.ts';
import type { Part, Text } from './part.ts';
import { collectProblems, readFields, type Site } from './problems.ts';
import type { Script } from './script.ts';

/** A checked scenario, ready for an engine. It is plain data, so any copy of the library can run it. */
export type Scenario = {
  name: string;
  premise: Text;
  style: Style;
  roles: Role[];
  narrator: { name: string; avatar?: string };
  /** In the order asked. */
  layers: { name: string; required: boolean }[];
  names: Names;
  initialFlags: Record<Owner, string[]>;
  /** By name, in the order listed. Lore comes last. */
  parts: Map<string, Part>;
  /** For each part that starts locked, the parts that activate it. */
  locks: Map<string, string[]>;
  loreTokens: number;
  host: unknown;
  scripts: Script[];
};

/** A definition that is at least an object of a known kind. */
export type Draft = { kind: Part['kind']; name: string; input: Record<string, unknown> };

export function readDrafts(definitions: unknown, kinds: readonly string[], root: Site): Draft[] {
  if (!Array.isArray(definitions)) return root.at('parts').report('bad_part', 'expected a list of parts.') ?? [];
  return definitions.flatMap((input, index): Draft | Draft[] => {
    const name = typeof input?.name === 'string' && input.name ? input.name : `parts.${index}`;
    if (kinds.includes(input?.kind)) return { kind: input.kind, name, input };
    const made = `expected a part of one of these kinds: ${kinds.join(', ')}. Make it with world.action({ … }) or the like.`;
    return root.at(name).report('bad_part', made) ?? [];
  });
}

/** Adds the hidden flags first, since one part's condition may read another's. */
export function compileParts(drafts: Draft[], names: Names, root: Site, runtime: boolean): Map<string, Part> {
  for (const { name, input } of drafts) {
    if (input.once) names.flags.set(onceFlag(name), { owner: onceOwner(input), settable: true });
  }
  const parts = new Map<string, Part>();
  for (const { kind, name, input } of drafts) {
    const twin = parts.get(name);
    if (twin) root.at(name).at('name').report('duplicate_name', `another ${twin.kind} has this name already.`);
    parts.set(name, compilePart(kind, input, names, root.at(name), runtime));
  }
  return parts;
}

export function locksOf(parts: Iterable<Part>): Map<string, string[]> {
  const locks = new Map<string, string[]>();
  for (const { name, activates } of parts) {
    for (const locked of activates) locks.set(locked, [...(locks.get(locked) ?? []), name]);
  }
  return locks;
}

function checkLinks(parts: Map<string, Part>, root: Site): void {
  for (const [name, part] of parts) {
    for (const field of ['trigger', 'activates'] as const) {
      for (const link of part[field]) {
        const here = root.at(name).at(field);
        const target = parts.get(link);
        if (!target) here.report('unknown_part', noSuch('part', link, parts.keys()));
        else if (field === 'activates') continue;
        else if (target.kind === 'context') here.report('bad_link', `"${link}" is a context, which cannot fire.`);
        else if (target.arguments.some(({ required }) => required)) {
          here.report('bad_link', `"${link}" needs arguments. Call chat.trigger('${link}', { … }) in run.`);
        }
      }
    }
  }
}

function compileLayers(inputs: unknown[], here: Site): Scenario['layers'] {
  const layers = inputs.map((input, index) => {
    const longhand = typeof input === 'string' ? { name: input } : input;
    const { name = '', required = false } = readFields(longhand, LAYER_FIELDS, ['name'], here.at(index));
    return { name, required };
  });
  const names = layers.map(({ name }) => name);
  if (new Set(names).size < names.length) here.report('duplicate_name', 'a layer is listed twice.');
  return names.includes('default') ? layers : [...layers, { name: 'default', required: false }];
}

/** A role's key as it may stand in a part's name. */
function asNamePiece(key: string): string {
  return (/^[a-z0-9_]+$/.test(key) ? key : Buffer.from(key).toString('hex')).slice(0, 48);
}

function loreDrafts(entries: object[], role?: string): Draft[] {
  const prefix = role ? `lore_${asNamePiece(role)}` : 'lore';
  return entries.map((entry, index) => {
    const input = { name: `${prefix}_${index + 1}`, keys: [], role, ...entry };
    return { kind: 'context', name: input.name, input };
  });
}

/** Checks a world and its parts, and throws a `ScenarioError` with every mistake at once. */
export function compileScenario(definition: unknown, definitions: unknown): Scenario {
  return collectProblems((root) => {
    const here = root.at('world');
    const world = readFields(definition, WORLD_FIELDS, ['name', 'roles'], here);
    const layers = compileLayers(world.layers ?? [], here.at('layers'));
    const names: Names = {
      flags: new Map(),
      variables: new Map(),
      roles: Object.keys(world.roles ?? {}),
      layers: layers.map(({ name }) => name),
    };
    declareState(world, 'chat', names, here);
    const player = readFields(world.player ?? {}, STATE_FIELDS, [], here.at('player'));
    declareState(player, 'player', names, here.at('player'));
    const initialFlags = {
      chat: initialFlagsOf(world, 'chat', names, here),
      player: initialFlagsOf(player, 'player', names, here.at('player')),
    };
    const roles = Object.entries(world.roles ?? {}).map(([key, role]) =>
      compileRole(key, role, names, here.at('roles').at(key)),
    );
    const drafts = [
      ...readDrafts(definitions, Object.keys(PART_FIELDS), root),
      ...loreDrafts(world.lore ?? []),
      ...roles.flatMap((role) => loreDrafts(role.lore, role.key)),
    ];
    const parts = compileParts(drafts, names, root, false);
    checkLinks(parts, root);
    return {
      name: world.name ?? '',
      premise: compileText(world.premise ?? '', names, here.at('premise')),
      style: world.style ?? 'roleplay',
      roles,
      narrator: { name: 'Narrator', ...readFields(world.narrator ?? {}, NARRATOR_FIELDS, [], here.at('narrator')) },
      layers,
      names,
      initialFlags,
      parts,
      locks: locksOf(parts.values()),
      loreTokens: world.loreTokens ?? 1500,
      host: world.host,
      scripts: [],
    };
  });
}
