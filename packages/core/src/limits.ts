/** Where the engine stops. Each can be changed with `createEngine({ limits })`. */
export const DEFAULT_LIMITS = {
  /** Replies that one input may cause. */
  repliesPerInput: 3,
  /** Rounds of tool calls in one reply. */
  toolRounds: 8,
  /** Triggers that may follow from one another. */
  triggerDepth: 16,
  /** Triggers in one turn, however they branch. */
  triggersPerTurn: 256,
  /** Timers that may fire with no player's input between them. */
  timersInARow: 3,
  /** How long a firing's code may run. */
  firingSeconds: 30,
  /** How long a call waits for Allow or Deny. */
  approvalSeconds: 120,
  /** Turns that can be undone in a row. */
  undoTurns: 25,
  /** Inputs that may wait in one chat. */
  inbox: 50,
  /** Characters in a player's message, in one call's arguments, or in a text that a firing sends. */
  textLength: 16_000,
  /** Characters of JSON in the chat's variables, or in one player's. */
  variablesLength: 200_000,
  /** Tokens of transcript in a prompt. Past three quarters of this, the older half is folded into the summary. */
  historyTokens: 16_000,
  /** Tokens in one round of a reply. */
  replyTokens: 1024,
  /** Model requests in flight, shared fairly between servers. */
  modelCalls: 64,
  /** Chats that due timers may wake each second. */
  wakesPerSecond: 20,
  /** Idle chats that stay in memory. */
  idleChats: 500,
};

export type Limits = typeof DEFAULT_LIMITS;

/** The spending caps. Days are in UTC, and chats with no server share one server's cap. */
export const DEFAULT_BUDGET = {
  /** Dollars a day for one server. */
  perServer: 5,
  /** Dollars a day in all. */
  total: 25,
  /** Inputs a minute from one player. */
  inputsPerMinute: 12,
};

export type Budget = typeof DEFAULT_BUDGET;
