import { explain, type Json, type Member, type Outcome, type PartStatus, type Scenario, StageflagError } from '#core';
import type { VocabularyOf } from '../world/vocabulary.ts';
import { checkArguments, checkFields, checkPlayerFirst, checkRehearsal } from './misuse.ts';
import { shownTo } from './notes.ts';
import type { RehearseOptions, Scene } from './scene.ts';
import type { Lines } from './scripted-model.ts';
import { Stage } from './stage.ts';
import { partNamed, playerNamed, takeStill, unknownName } from './still.ts';

/** The engine checks that they are JSON. */
type Variables = Record<string, Json> | undefined;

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
  checkRehearsal(scenario, options);
  const { seed = 1, style, origin, rolls, flags, variables, players = [], gameMasters = [] } = options;
  const stage = new Stage(scenario, options);
  const { notes } = stage;
  const member = (name: string): Member => ({ id: name, name, gameMaster: gameMasters.includes(name) });
  const player = players[0] === undefined ? undefined : member(players[0]);
  await stage.open({ player, seed, style, origin, rolls, flags, variables: variables as Variables });
  for (const name of players) await stage.chat.join(member(name));
  let lastToAct = players[0];
  let still = await takeStill(stage.chat, member);
  let hadRuntimeParts = false;

  async function look(): Promise<void> {
    hadRuntimeParts ||= [...still.parts.values()].flat().some(({ part }) => part.runtime);
    still = await takeStill(stage.chat, member);
  }

  async function step(act: () => Promise<Outcome>, lines?: Lines, player = lastToAct): Promise<Outcome> {
    lastToAct = player;
    return stage.step(act, lines).finally(look);
  }

  /** Run-time parts come and go. Without them, an unknown name is a mistake in the test, and no refusal. */
  async function fire(name: string, args: object | undefined, ...given: Parameters<typeof step>): Promise<Outcome> {
    checkArguments(scenario.parts.get(name), args);
    const outcome = await step(...given);
    if (outcome.ok || outcome.code !== 'not_offered' || hadRuntimeParts || scenario.parts.has(name)) return outcome;
    throw unknownName('part', name, scenario.parts.keys());
  }

  function byHand(way: 'press' | 'use'): Scene['press'] {
    return async (player, name, args, lines) => {
      checkPlayerFirst(`${way}('Ana', 'ring_bell')`, name);
      return fire(name, args, () => stage.chat[way]({ player: member(player), name, arguments: args }), lines, player);
    };
  }

  function settle(): Promise<void> {
    return stage.quiet().then(look);
  }

  async function betweenTurns(what: string, act: () => Promise<Outcome>, lines?: Lines): Promise<Outcome> {
    if (stage.isHeld)
      throw new StageflagError('approval_pending', `A reply waits for approval, so allow or deny it before ${what}.`);
    return step(act, lines);
  }

  async function answer(player: string, allow: boolean, lines?: Lines): Promise<Outcome> {
    checkPlayerFirst(`${allow ? 'allow' : 'deny'}('Ana')`, player);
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

  function partsFor(player: string | undefined): PartStatus[] {
    const acting = player === undefined ? lastToAct : playerNamed(still, player).id;
    return still.parts.get(acting) ?? still.parts.get(undefined) ?? [];
  }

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
        return playerNamed(still, name).flags;
      },
      get variables() {
        return playerNamed(still, name).variables;
      },
      get shown() {
        return shownTo(notes, name);
      },
    }),
    offered: (player) => partsFor(player).flatMap(({ part, offer }) => (offer.offered ? part.name : [])),
    why(name, player) {
      const { offer } = partNamed(partsFor(player), name);
      return offer.offered ? undefined : explain(offer);
    },

    async say(player, text, lines) {
      checkPlayerFirst("say('Ana', 'Hello.')", text);
      return step(() => stage.chat.send({ player: member(player), text, replyTo: lines?.replyTo }), lines, player);
    },
    press: byHand('press'),
    use: byHand('use'),
    trigger(name, args, lines) {
      const player = lines?.player === undefined ? undefined : { ...member(lines.player), gameMaster: true };
      return fire(name, args, () => stage.chat.trigger({ name, arguments: args, player }), lines, player?.id);
    },
    dispatch(name, args, lines) {
      const player = lines?.player === undefined ? undefined : member(lines.player);
      return step(() => stage.chat.dispatch(name, args, player), lines, player?.id);
    },
    leave: (player) => step(() => stage.chat.leave(member(player))),
    allow: (player, lines) => answer(player, true, lines),
    deny: (player, lines) => answer(player, false, lines),
    async adjust(change) {
      checkFields('change', change, ['flags', 'variables', 'player']);
      return betweenTurns('adjust', () => stage.chat.adjust({ ...change, variables: change.variables as Variables }));
    },
    undo: () => betweenTurns('undo', () => stage.chat.undo()),
    retry: (lines) => betweenTurns('retry', () => stage.chat.retry(), lines),
    async advance(time, lines) {
      checkFields('time', time, ['seconds']);
      await stage.advance(time.seconds, lines).then(settle);
    },
    restart: () => stage.open().then(settle),
    settle,
  };
}
