/** A JSON Schema object with `properties` and `required`, as a part's arguments give it. */
export type Schema = { type: 'object'; properties: Record<string, Record<string, unknown>>; required: string[] };

/** One transcript entry, rendered and escaped. Characters' lines are the model's own; all else is the world's. */
export type Line = { from: 'character' | 'world'; text: string };

/** What holds for this request only, so it goes after everything that can be cached. Either text may be empty. */
export type Tail = {
  /** The author's and the engine's own words. Safe to send with an operator's authority. */
  direction: string;
  /** May hold players' words or names, so it must never go in a system message. */
  situation: string;
};

/** Provider-neutral, and a pure function of scenario, transcript and state. */
export type Prompt = {
  kind: 'reply' | 'inference' | 'story' | 'summary';
  /** Whose knowledge it holds, if it is one character's. */
  role?: string;
  /** A role's own model, in place of the default for this kind. */
  model?: string;
  /** The same for every request of this kind in a scenario and style. */
  system: string;
  /** In a reply it only grows, until old messages are folded into a summary. It may start or end with either side. */
  history: Line[];
  tail: Tail;
  /** Of visible text. A model that thinks needs more. */
  maxTokens: number;
};

export type Tool = {
  name: string;
  description: string;
  schema: Schema;
  /**
   * `always` and `sometimes` tools are declared in the scenario, so every reply lists them, sorted and unchanged.
   * A `runtime` tool is listed only while it is offered, and may differ each time.
   */
  presence: 'always' | 'sometimes' | 'runtime';
};

/** The model may be told of the `offered` tools only. */
export type Toolbox = { tools: Tool[]; offered: string[] };

export type ToolCall = { id: string; name: string; input: unknown };

/** A finished round of the running reply: what the model wrote, and what came of it. */
export type Round = {
  text: string;
  calls: ToolCall[];
  /** The `native` of that round's end, handed back untouched. */
  native?: unknown;
  results: { id: string; text: string; failed: boolean }[];
  /** What changed while the calls ran. */
  tail: Tail;
  /** The tools as they stand after the calls. */
  toolbox: Toolbox;
};

/** Within one reply everything is frozen, and `rounds` only grows. */
export type ReplyPrompt = Prompt & {
  kind: 'reply';
  toolbox: Toolbox;
  rounds: Round[];
  /** Seconds between this chat's recent replies, oldest first, ending with the wait before this one. */
  gaps: number[];
};

export type ReplyEvent =
  /** `mayBeReasoning` is for a server that can leave the model's thinking in its text, before a `</think>`. */
  | { type: 'text'; delta: string; mayBeReasoning?: boolean }
  /** `calls` holds only complete calls that the model meant to run. `cut` is a reply that ran out of tokens. */
  | { type: 'end'; calls: ToolCall[]; cut?: boolean; native?: unknown };

/** Every layer of a timing is always listed, so that the answer's schema is stable. Ask of those with an offer. */
export type Layer = {
  name: string;
  required: boolean;
  actions: { name: string; schema: Schema; offered: boolean }[];
};

/** By layer name. A missing layer means none. The engine checks names and arguments, whatever their case. */
export type Picks = Record<string, { action: string; arguments: unknown } | undefined>;

export type Usage = { input: number; output: number; cacheRead: number; cacheWrite: number; dollars: number };

export type ModelRequest = {
  signal: AbortSignal;
  /** Called once for each request that may be billed, also one that was aborted or failed part-way. */
  spend(usage: Usage): void;
};

/**
 * A language model: stateless, one round a call. The tool loop belongs to the engine.
 * Failures are `StageflagError`s whose code starts with `model_`, and whose message holds no prompt text or key.
 */
export interface Model {
  reply(prompt: ReplyPrompt, request: ModelRequest): AsyncIterable<ReplyEvent>;
  pick(prompt: Prompt, layers: Layer[], request: ModelRequest): Promise<Picks>;
  write(prompt: Prompt, request: ModelRequest): Promise<string>;
}
