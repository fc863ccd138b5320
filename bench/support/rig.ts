import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Chat, type Model, openStore } from 'stageflag';
import { prose } from './prose.ts';

export const ANA = { id: 'ana', name: 'Ana' };

const folder = mkdtempSync(join(tmpdir(), 'stageflag-bench-'));
let files = 0;
process.once('exit', () => rmSync(folder, { recursive: true, force: true }));

export function scratchPath(name: string): string {
  return join(folder, `${files++}-${name}`);
}

export function sqliteStore(): ReturnType<typeof openStore> {
  return openStore(`sqlite:${scratchPath('chats.sqlite')}`);
}

/** Answers at once and for nothing, so that only the engine is measured. */
export function instantModel(): Model {
  let replies = 0;
  return {
    async *reply() {
      yield { type: 'text', delta: prose(500, replies++) };
      yield { type: 'end', calls: [] };
    },
    pick: async () => ({}),
    write: async () => prose(2000, replies),
  };
}

export async function playTurns(
  chat: Chat,
  count: number,
  line = (turn: number): string => prose(160, turn),
): Promise<void> {
  for (let turn = 0; turn < count; turn++) {
    const outcome = await chat.send({ player: ANA, text: line(turn) });
    if (!outcome.ok) throw new Error(`A turn failed: ${outcome.message}`);
  }
  await chat.settled();
}

export type Child = { next<Answer>(): Promise<Answer>; ask<Answer>(message: object): Promise<Answer>; stop(): void };

/** Runs a module in a process of its own, so that its CPU and memory are not counted here. */
export function startChild(module: URL, ...args: string[]): Child {
  const child = fork(module, args);
  const died = once(child, 'exit').then(([code]) => Promise.reject(new Error(`${module} exited with ${code}.`)));
  died.catch(() => {});
  const next = async <Answer>(): Promise<Answer> => (await Promise.race([once(child, 'message'), died]))[0];
  return {
    next,
    ask(message) {
      child.send(message);
      return next();
    },
    stop: () => child.kill(),
  };
}
