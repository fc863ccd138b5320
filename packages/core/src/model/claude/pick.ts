import type { Layer, ModelRequest, Picks, Prompt } from '../model.ts';
import { type Answer, isObject, objectIn, unreadable } from './answer.ts';
import type { Connection } from './connection.ts';
import { complete } from './exchange.ts';
import type { Attempt } from './gathering.ts';
import { layOut } from './layout.ts';
import type { Traits } from './models.ts';
import { answerSchema, batchesOf, none, offeredQuestion, type Question, takesArguments } from './pick-schema.ts';
import { definitionOf } from './tools.ts';

const toolName = 'pick-actions';

export async function pick(
  connection: Connection,
  prompt: Prompt,
  layers: Layer[],
  request: ModelRequest,
): Promise<Picks> {
  const model = prompt.model ?? connection.inferenceModel;
  const ask = async (questions: Question[]): Promise<[string, Picks[string]][]> => {
    const asked = questions.map(({ layer }) => layer).filter(hasOffer);
    if (asked.length === 0) return [];
    const build = (traits: Traits): Attempt =>
      traits.features.includes('outputFormat')
        ? byFormat(connection, prompt, questions, traits)
        : byTool(prompt, asked, traits);
    const answers = answersIn(await complete(connection, { model, build }, request), model);
    return asked.map((layer) => [layer.name, pickIn(answers[layer.name], layer)]);
  };
  const compiled = connection.traits(model).features.includes('outputFormat');
  // Every request is waited for, so that none is still spending after a failure has been reported.
  const outcomes = await Promise.allSettled((compiled ? batchesOf(layers) : [layers.map(offeredQuestion)]).map(ask));
  const picks = outcomes.flatMap((outcome) => {
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  });
  return Object.fromEntries(picks.filter(([, picked]) => picked));
}

function hasOffer({ actions }: Layer): boolean {
  return actions.some(({ offered }) => offered);
}

function byFormat(connection: Connection, prompt: Prompt, questions: Question[], traits: Traits): Attempt {
  const schema = answerSchema(questions);
  const caching = connection.planner.forInference(JSON.stringify([traits.id, prompt.system, schema]), traits);
  const unlisted = questions
    .flatMap(({ layer, exceeds }) => (exceeds ? layer.actions : []))
    .filter((action) => action.offered && takesArguments(action.schema))
    .map((action) => `Arguments of ${action.name}: ${JSON.stringify(action.schema)}`);
  // An argument's choices may be players' names.
  const situation = [prompt.tail.situation, ...unlisted].join('\n');
  const params = layOut({ ...prompt, tail: { ...prompt.tail, situation } }, traits, caching);
  params.output_config = { ...params.output_config, format: { type: 'json_schema', schema } };
  return { params, caching };
}

function byTool(prompt: Prompt, layers: Layer[], traits: Traits): Attempt {
  const direction = `${prompt.tail.direction}\nAnswer by calling ${toolName}.`.trim();
  const params = layOut({ ...prompt, tail: { ...prompt.tail, direction } }, traits);
  const schema = answerSchema(layers.map(offeredQuestion));
  const description = `Gives the action for each layer, or "${none}".`;
  params.tools = [definitionOf({ name: toolName, description, schema })];
  if (traits.features.includes('forcedTool')) params.tool_choice = { type: 'any' };
  return { params, caching: undefined };
}

/** A server that cannot force a tool may answer in text, with a fence or a remark around the JSON. */
function answersIn({ cut, calls, text }: Answer, model: string): Record<string, unknown> {
  if (cut) throw unreadable(model, 'a choice of actions that ran out of tokens');
  const answers = calls[0]?.input ?? objectIn(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1));
  if (!isObject(answers)) throw unreadable(model, 'a choice of actions that is not valid JSON');
  return answers;
}

/** Names and arguments are passed on unchecked, so that the engine can ask again about a wrong one. */
function pickIn(answer: unknown, layer: Layer): Picks[string] {
  const { action, arguments: given = {} } = isObject(answer) ? answer : { action: answer };
  if (typeof action !== 'string') return undefined;
  const name = action.trim().toLowerCase();
  if ([none, 'none', ''].includes(name) && !layer.actions.some((each) => each.name === name)) return undefined;
  return { action, arguments: typeof given === 'string' ? (objectIn(given || '{}') ?? given) : given };
}
