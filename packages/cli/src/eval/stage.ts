import {
  type Chat,
  createEngine,
  type Model,
  openStore,
  type ReplyEvent,
  type ReplyPrompt,
  type Scenario,
  StageflagError,
  type TraceStep,
} from '#core';
import type { Case } from './cases.ts';

type Turn = { player: string; text: string; answer?: { role: string; text: string } };

const silent = { info: (): void => {}, warn: (): void => {}, error: (): void => {} };

/**
 * Plays a case on the real engine, so that `judge` sees the prompts of real play. The characters' lines are the case's
 * own, and nothing is picked before the last turn. Gives what happened while `judge` was the one being asked.
 */
export async function stage(scenario: Scenario, test: Case, judge: Model['pick']): Promise<TraceStep[]> {
  const turns = turnsOf(test);
  const steps: TraceStep[] = [];
  let answer: Turn['answer'];
  let judging = false;
  let miscast: string | undefined;

  const model: Model = {
    async *reply({ role }: ReplyPrompt): AsyncIterable<ReplyEvent> {
      // What follows a line that the case did not write is not the case's to judge.
      if (!answer) judging = false;
      else if (answer.role !== role) miscast = answer.role;
      yield { type: 'text', delta: answer?.text ?? '…' };
      answer = undefined;
      yield { type: 'end', calls: [] };
    },
    pick: async (...request: Parameters<Model['pick']>) => (judging ? judge(...request) : {}),
    write: async () => 'Time passes.',
  };
  const engine = await createEngine({
    scenarios: [withCast(scenario, turns)],
    model,
    store: openStore('memory:'),
    budget: false,
    earlyReply: false,
    logger: silent,
  });
  try {
    const { style, flags, variables } = test;
    const chat = await engine.start('eval', scenario.name, { style, flags, variables, seed: 1 });
    chat.subscribe((event) => event.type === 'trace' && judging && steps.push(event.step));
    for (const turn of turns) {
      answer = turn.answer;
      judging = turn === turns.at(-1);
      await play(chat, turn, judging);
    }
    if (miscast)
      throw new StageflagError('bad_cases', `the scenario has another character answer in place of ${miscast}.`);
    return steps;
  } finally {
    await engine.close();
  }
}

function turnsOf({ messages }: Case): Turn[] {
  return messages.flatMap((line, index) => {
    const next = messages[index + 1];
    return 'player' in line ? { ...line, answer: next && 'role' in next ? next : undefined } : [];
  });
}

/** Whoever speaks in a case is on stage from the start. */
function withCast(scenario: Scenario, turns: Turn[]): Scenario {
  const speaks = (key: string): boolean => turns.some(({ answer }) => answer?.role === key);
  const roles = scenario.roles.map((role) =>
    !role.onStage && speaks(role.key) ? { ...role, onStage: true, greetings: [] } : role,
  );
  return { ...scenario, roles };
}

async function play(chat: Chat, { player, text, answer }: Turn, last: boolean): Promise<void> {
  const reply = last || answer !== undefined;
  const outcome = await chat.send({ player: { id: player, name: player }, text, replyTo: answer?.role, reply });
  if (!outcome.ok) throw new StageflagError('bad_cases', `${player}'s message was refused. ${outcome.message}`);
}
