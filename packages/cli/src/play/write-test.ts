import { basename } from 'node:path';
import { inspect, isDeepStrictEqual } from 'node:util';
import { messageOf, type Scenario, type Snapshot } from '#core';
import type { Called, Move, Recording } from '#playground';
import { call, rehearse } from '#testing';

type Played = Recording & { scenario: Scenario; path: string; now: Snapshot };

/** One call on a rehearsal, or with `onChat` on its chat. */
type Step = { method: string; args: unknown[]; onChat?: boolean };

/** The values that `call` made, which are written as calls of it again. */
const calls = new WeakMap<object, Called>();

function scripted(called: Called): object {
  const made = call(called.name, called.arguments);
  calls.set(made, called);
  return made;
}

function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value !== 'object' || value === null)
    return inspect(value, { breakLength: Infinity, maxStringLength: null });
  const called = calls.get(value);
  if (called) return `call(${argumentList([called.name, called.arguments])})`;
  const fields = Object.entries(value).flatMap(([key, field]) =>
    field === undefined ? [] : `${/^[a-z_]\w*$/i.test(key) ? key : literal(key)}: ${literal(field)}`,
  );
  return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
}

function argumentList(args: unknown[]): string {
  const written = args.map(literal);
  return written.slice(0, written.findLastIndex((text) => text !== '{}') + 1).join(', ');
}

function scriptOf({ picks, reply, story }: Move): object {
  const named = picks.map((pick) => (Object.keys(pick.arguments).length > 0 ? scripted(pick) : pick.name));
  const pieces = reply.map((piece) => (typeof piece === 'string' ? piece : scripted(piece)));
  const isLine = pieces.length === 0 || (pieces.length === 1 && typeof pieces[0] === 'string');
  return { picks: named.length > 0 ? named : undefined, reply: isLine ? pieces[0] : pieces, story };
}

function stepOf(move: Move): Step {
  const script = scriptOf(move);
  switch (move.kind) {
    case 'say':
      return { method: 'say', args: [move.player, move.text, script] };
    case 'press':
    case 'use':
      return { method: move.kind, args: [move.player, move.name, move.arguments, script] };
    case 'trigger':
      return { method: 'trigger', args: [move.name, move.arguments, { player: move.player, ...script }] };
    case 'allow':
    case 'deny':
      return { method: move.kind, args: [move.player, script] };
    case 'adjust':
      return { method: 'adjust', args: [{ flags: move.flags, variables: move.variables, player: move.player }] };
    case 'skip':
    case 'wait':
      return { method: 'advance', args: [{ seconds: move.seconds }, script] };
    case 'retry':
      return { method: 'retry', args: [script] };
    case 'undo':
      return { method: 'undo', args: [] };
    case 'join':
    case 'leave':
      return { method: move.kind, args: [{ id: move.player, name: move.player }], onChat: true };
    default:
      return { method: move.kind, args: [], onChat: true };
  }
}

/** What a test expects at its end, by the expression that reads it. */
function holdingsOf({ flags, variables, players }: Snapshot): [string, unknown][] {
  const own = players.flatMap((player): [string, unknown][] => [
    [`scene.player(${literal(player.name)}).flags`, player.flags],
    [`scene.player(${literal(player.name)}).variables`, player.variables],
  ]);
  return [['scene.flags', flags], ['scene.variables', variables], ...own];
}

function assertion([read, value]: [string, unknown]): string {
  return `assert.deepEqual(${read}, ${literal(value)});`;
}

/** Runs each line as it writes it, so that the test expects only what a rehearsal really gives. */
async function rehearsed(
  { scenario, start, gameMasters, now }: Played,
  moves: Move[],
): Promise<{ lines: string[]; same: boolean }> {
  const options = {
    seed: start.seed,
    style: start.style,
    gameMasters: gameMasters.length > 0 ? gameMasters : undefined,
  };
  const scene = await rehearse(scenario, { ...options, logger: { info() {}, warn() {}, error() {} } });
  const lines = [`const scene = await rehearse(scenario, ${literal(options)});`];
  let reached = await scene.chat.snapshot();
  try {
    for (const move of moves) {
      const { method, args, onChat } = stepOf(move);
      const target = onChat ? scene.chat : scene;
      await Reflect.get(target, method).apply(target, args);
      await scene.settle();
      reached = await scene.chat.snapshot();
      lines.push(`await scene.${onChat ? 'chat.' : ''}${method}(${argumentList(args)});`);
      if (onChat) lines.push('await scene.settle();');
      if ('player' in move && move.kind !== 'adjust' && !onChat && scene.fired.length > 0) {
        lines.push(assertion(['scene.fired', scene.fired]));
      }
    }
  } catch (error) {
    lines.push(`// The rest does not replay under the current rules: ${messageOf(error).replace(/\s+/g, ' ')}`);
  }
  const holdings = holdingsOf(reached);
  return { lines: [...lines, '', ...holdings.map(assertion)], same: isDeepStrictEqual(holdings, holdingsOf(now)) };
}

function importsFor(path: string, body: string): string[] {
  const file = literal(`./${basename(path)}`);
  const kit = `import { ${body.includes('call(') ? 'call, ' : ''}rehearse } from 'stageflag/testing';`;
  const runner = ["import assert from 'node:assert/strict';", "import { test } from 'node:test';"];
  if (/\.[cm]?[jt]sx?$/i.test(path)) return [...runner, kit, `import scenario from ${file};`];
  return [
    ...runner,
    "import { defineWorld, loadCard } from 'stageflag';",
    kit,
    '',
    `const character = await loadCard(new URL(${file}, import.meta.url));`,
    "const scenario = defineWorld({ name: 'card', roles: { character } }).scenario([]);",
  ];
}

/** The scene so far as a `rehearse` test, to be saved beside the scenario. */
export async function writeTest(played: Played): Promise<string> {
  // The seconds between moves are clutter, unless the scene turns out to depend on them.
  const brisk = await rehearsed(
    played,
    played.moves.filter(({ kind }) => kind !== 'wait'),
  );
  const timed = brisk.same ? brisk : await rehearsed(played, played.moves);
  const drift = '// This ends otherwise than the playground did. Perhaps the scenario changed in mid-scene.';
  const body = (timed.same ? timed.lines : [drift, ...brisk.lines]).map((line) => line && `  ${line}`).join('\n');
  const title = literal(`a scene of ${played.scenario.name}`);
  return `${importsFor(played.path, body).join('\n')}\n\ntest(${title}, async () => {\n${body}\n});\n`;
}
