import { z } from 'zod';
import { type Outcome, type Prompt, type Scenario, type Snapshot, StageflagError } from '#core';
import type { Form } from '../workbench/form.ts';
import type { Recording } from '../workbench/recording.ts';
import { type Suggestion, suggestions } from '../workbench/slash.ts';
import type { Workbench } from '../workbench/workbench.ts';

/** Writes the scene so far as a test that stands beside the scenario's file. `now` is where the scene has got to. */
export type WriteTest = (scene: Recording & { scenario: Scenario; path: string; now: Snapshot }) => Promise<string>;

const text = z.string();

function request<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<Shape & { type: z.ZodLiteral<Type> }> {
  return z.object({ ...shape, type: z.literal(type) });
}

const REQUEST = z.discriminatedUnion('type', [
  request('line', { line: text, replyTo: text.optional() }),
  request('suggest', { line: text }),
  request('press', { message: text, button: text }),
  request('submit', { form: text, values: z.record(text, z.union([text, z.array(text)])) }),
  request('become', { name: text }),
  request('adjust', {
    flags: text.optional(),
    variables: z.record(text, z.json()).optional(),
    player: text.optional(),
  }),
  request('undo', {}),
  request('retry', {}),
  request('skip', { seconds: z.number() }),
  request('hand', { on: z.boolean() }),
  request('answer', {
    id: text,
    text: text.optional(),
    call: z.object({ name: text, input: z.unknown() }).optional(),
    picks: z.record(text, z.object({ action: text, arguments: z.unknown() })).optional(),
  }),
  request('prompt', { number: z.int() }),
  request('test', {}),
]);

/** What the page may ask for. */
export type PageRequest = z.infer<typeof REQUEST>;

export type PageReply = { error?: string; form?: Form; suggestions?: Suggestion[]; prompt?: Prompt; test?: string };

export async function respond(body: unknown, workbench: Workbench, writeTest: WriteTest): Promise<PageReply> {
  const { data: asked, error } = REQUEST.safeParse(body);
  if (!asked) throw new StageflagError('bad_request', z.prettifyError(error));
  const { table, hand, chat } = workbench;

  async function told(doing: Promise<Outcome>): Promise<PageReply> {
    const outcome = await workbench.unlessHeld(doing);
    return outcome?.ok === false ? { error: outcome.message } : {};
  }

  switch (asked.type) {
    case 'line':
      return { form: await workbench.type(asked.line, asked.replyTo) };
    case 'suggest':
      return { suggestions: await suggestions(asked.line, table) };
    case 'press':
      return { form: await workbench.press(asked.message, asked.button) };
    case 'submit':
      return { form: await workbench.submit(asked.form, asked.values) };
    case 'become':
      workbench.become(asked.name);
      return {};
    case 'adjust':
      return told(chat().adjust({ flags: asked.flags, variables: asked.variables, player: asked.player }));
    case 'undo':
    case 'retry':
      return told(chat()[asked.type]());
    case 'skip':
      await workbench.skip(asked.seconds);
      return {};
    case 'hand':
      hand.turn(asked.on);
      return {};
    case 'answer':
      hand.answer(asked.id, asked);
      return {};
    case 'prompt':
      return { prompt: workbench.timeline.prompt(asked.number) };
    case 'test': {
      await workbench.settle();
      const { status, path, recording } = workbench;
      return {
        test: await writeTest({ ...recording(), scenario: status.scenario, path, now: await chat().snapshot() }),
      };
    }
  }
}
