import {
  explain,
  type Member,
  type Outcome,
  type PartStatus,
  type Scenario,
  type Snapshot,
  StageflagError,
  type StartOptions,
  suggest,
} from '#core';
import type { VocabularyOf } from '../world/vocabulary.ts';
import { shownTo } from './notes.ts';
import type { RehearseOptions, Scene } from './scene.ts';
import type { Lines } from './scripted-model.ts';
import { Stage } from './stage.ts';

/** The chat as of the last step, so that a test can read it without `await`. */
type Still = { snapshot: Snapshot; parts: Map<string | undefined, PartStatus[]> };

function unknown(what: string, name: string, known: string[]): never {
  throw new StageflagError(`unknown_${what}`, `The scene has no ${what} "${name}". ${suggest(name, known)}`);
}

/**
 * Plays a scenario on the real engine, with a scripted model, fixed dice and a fake clock. It needs no key, no network
 * and no clean-up, and works in any test runner.
 * @example
 * const scene = await rehearse(tavern);
 * await scene.say('Ana', 'Have a seat.', { picks: ['sit_down'] });
 * assert(scene.flags.includes('pose.sitting'));
 */
export async function rehearse<S extends Scenario>(
  scenario: S,
  options?: RehearseOptions<VocabularyOf<S>>,
): Promise<Scene<VocabularyOf<S>>>;
export async function rehearse(scenario: Scenario, options: RehearseOptions = {}): Promise<Scene> {
  const { seed = 1, style, rolls, flags, variables, players = [], gameMasters = [] } = options;
  const stage = new Stage(scenario, options);
  const { notes } = stage;
  const member = (name: string): Member => ({ id: name, name, gameMaster: gameMasters.includes(name) });
  let lastToAct: string | undefined;

  async function look(): Promise<Still> {
    const snapshot = await stage.chat.snapshot();
    const viewers = [undefined, ...snapshot.players.map(({ id }) => id)];
    const parts = viewers.map(async (id) => [id, await stage.chat.parts(id === undefined ? id : member(id))] as const);
    return { snapshot, parts: new Map(await Promise.all(parts)) };
  }

  async function step(act: () => Promise<Outcome>, lines?: Lines, player = lastToAct): Promise<Outcome> {
    lastToAct = player;
    try {
      return await stage.step(act, lines);
    } finally {
      still = await look();
    }
  }

  async function settle(): Promise<void> {
    await stage.quiet();
    still = await look();
  }

  async function betweenTurns(what: string, act: () => Promise<Outcome>, lines?: Lines): Promise<Outcome> {
    if (stage.isHeld)
      throw new StageflagError('approval_pending', `A reply waits for approval, so allow or deny it before ${what}.`);
    return step(act, lines);
  }

  function answer(player: string, allow: boolean, lines?: Lines): Promise<Outcome> {
    const { gameMaster } = member(player);
    const approval =
      notes.approvals.find((one) => gameMaster || (one.approver === 'player' && one.player === player)) ??
      notes.approvals[0];
    return step(async () => {
      const outcome = await stage.chat.answer({ approval: approval?.id ?? '', player: member(player), allow });
      if (outcome.ok && !stage.isHeld) await stage.chat.settled();
      return outcome;
    }, lines);
  }

  function playerNamed(name: string): Snapshot['players'][number] {
    const { players: seated } = still.snapshot;
    return (
      seated.find(({ id }) => id === name) ??
      unknown(
        'player',
        name,
        seated.map(({ id }) => id),
      )
    );
  }

  function partsFor(player: string | undefined): PartStatus[] {
    return (
      still.parts.get(player === undefined ? lastToAct : playerNamed(player).id) ?? still.parts.get(undefined) ?? []
    );
  }

  await stage.open({ seed, style, rolls, flags, variables: variables as StartOptions['variables'] });
  for (const name of players) await stage.chat.join(member(name));
  lastToAct = players[0];
  let still = await look();

  return {
    get flags() {
      return still.snapshot.flags;
    },
    get variables() {
      return still.snapshot.variables;
    },
    get onStage() {
      return still.snapshot.onStage;
    },
    get ended() {
      return still.snapshot.status === 'ended';
    },
    get buttons() {
      return still.snapshot.buttons.map(({ name, label, enabled }) => ({ name, label, enabled }));
    },
    get fired() {
      return [...notes.turn.fired];
    },
    get prompts() {
      return [...notes.turn.prompts];
    },
    get problems() {
      return [...notes.turn.problems];
    },
    get calls() {
      return [
        ...notes.turn.calls,
        ...notes.approvals.map(({ name, arguments: args }) => ({ name, arguments: args, status: 'awaiting' as const })),
      ];
    },
    get shown() {
      return shownTo(notes);
    },
    get chat() {
      return stage.chat;
    },
    player: (name) => ({
      get flags() {
        return playerNamed(name).flags;
      },
      get variables() {
        return playerNamed(name).variables;
      },
      get shown() {
        return shownTo(notes, name);
      },
    }),
    offered: (player) => partsFor(player).flatMap(({ part, offer }) => (offer.offered ? part.name : [])),
    why(name, player) {
      const parts = partsFor(player);
      const { offer } =
        parts.find(({ part }) => part.name === name) ??
        unknown(
          'part',
          name,
          parts.map(({ part }) => part.name),
        );
      return offer.offered ? undefined : explain(offer);
    },

    say: (player, text, lines) =>
      step(() => stage.chat.send({ player: member(player), text, replyTo: lines?.replyTo }), lines, player),
    press: (player, name, args, lines) =>
      step(() => stage.chat.press({ player: member(player), name, arguments: args }), lines, player),
    use: (player, name, args, lines) =>
      step(() => stage.chat.use({ player: member(player), name, arguments: args }), lines, player),
    trigger(name, args, lines) {
      const player = lines?.player === undefined ? undefined : { ...member(lines.player), gameMaster: true };
      return step(() => stage.chat.trigger({ name, arguments: args, player }), lines, lines?.player);
    },
    allow: (player, lines) => answer(player, true, lines),
    deny: (player, lines) => answer(player, false, lines),
    adjust: (change) => betweenTurns('adjust', () => stage.chat.adjust(change)),
    undo: () => betweenTurns('undo', () => stage.chat.undo()),
    retry: (lines) => betweenTurns('retry', () => stage.chat.retry(), lines),
    advance: ({ seconds }, lines) => stage.advance(seconds, lines).then(settle),
    async restart() {
      await stage.open();
      await settle();
    },
    settle,
  };
}
