import {
  type Approval,
  type CallStatus,
  type ChatEvent,
  type Entry,
  hasFailed,
  type Json,
  type Prompt,
  type ReplyPrompt,
  shownCall,
  visibleTo,
} from '#core';

export type SceneCall = {
  name: string;
  arguments: Record<string, Json>;
  status: CallStatus | 'awaiting';
  result?: string;
};

/** `text` is all that the model was told, the tools on offer included. */
export type ScenePrompt = { kind: Prompt['kind']; role?: string; text: string };

/** What happened in the last turn. */
type TurnNotes = { fired: string[]; calls: SceneCall[]; prompts: ScenePrompt[]; problems: string[] };

/** What a scene has heard from its chat. */
export type Notes = { turn: TurnNotes; entries: Entry[]; approvals: Approval[] };

export function blankTurn(): TurnNotes {
  return { fired: [], calls: [], prompts: [], problems: [] };
}

function textOf(prompt: Prompt & Partial<Pick<ReplyPrompt, 'toolbox' | 'rounds'>>): string {
  const { system, history, tail, rounds = [] } = prompt;
  const { tools = [], offered = [] } = rounds.at(-1)?.toolbox ?? prompt.toolbox ?? {};
  return [
    system,
    ...tools
      .filter(({ name }) => offered.includes(name))
      .map(({ name, description, schema }) => `${name}: ${description} ${JSON.stringify(schema)}`),
    ...history.map(({ text }) => text),
    tail.situation,
    tail.direction,
    ...rounds.flatMap((round) => [
      round.text,
      ...round.results.map(({ text }) => text),
      round.tail.situation,
      round.tail.direction,
    ]),
  ]
    .filter(Boolean)
    .join('\n');
}

export function takeNote(notes: Notes, event: ChatEvent): void {
  const { turn } = notes;
  if (event.type === 'retract') notes.entries = notes.entries.filter(({ id }) => !event.ids.includes(id));
  if (event.type === 'approval') {
    const { approval } = event;
    notes.approvals = approval.answer
      ? notes.approvals.filter(({ id }) => id !== approval.id)
      : [...notes.approvals, approval];
  }
  if (event.type === 'entry') {
    const { entry } = event;
    notes.entries.push(entry);
    if (entry.kind === 'call')
      turn.calls.push({ name: entry.name, arguments: entry.arguments, status: entry.status, result: entry.text });
  }
  if (event.type !== 'trace') return;
  const { step } = event;
  if (step.type === 'request' && step.prompt)
    turn.prompts.push({ kind: step.kind, role: step.role, text: textOf(step.prompt) });
  if (step.type === 'firing' && step.status === 'ok' && !step.listener) turn.fired.push(step.name);
  if (step.type === 'firing' && step.status === 'failed') turn.problems.push(`${step.name}: ${step.reason}`);
  if (step.type === 'pick' && step.rejected) turn.problems.push(`${step.layer}: ${step.rejected}`);
  if (step.type === 'problem') turn.problems.push(step.message);
}

/** The text that everyone can see, or one player. */
export function shownTo({ entries }: Notes, player?: string): string[] {
  return entries.flatMap((entry) => {
    if (entry.kind === 'sound' || !visibleTo(entry, player === undefined ? 'everyone' : { player })) return [];
    if (entry.kind !== 'call') return entry.text;
    return entry.display === 'minimal' && !hasFailed(entry) ? [] : `${entry.name}: ${shownCall(entry).result}`;
  });
}
