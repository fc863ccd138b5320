import { randomUUID } from 'node:crypto';
import { type Body, digest, must } from './wire.ts';

type Issued = { thinking: string; history: string; previous: string | undefined };

/** Signs thinking blocks, and refuses one that comes back changed or under another history. */
export class Signatures {
  readonly #issued = new Map<string, Issued>();

  sign(body: Body, thinking: string): string {
    const signature = randomUUID();
    const previous = body.messages.flatMap(({ content }) => content).findLast((block) => block.type === 'thinking');
    const history = historyBefore(body, body.messages.length);
    this.#issued.set(signature, { thinking, history, previous: previous?.signature });
    return signature;
  }

  /** The oldest or newest blocks may be missing. A gap, or a block that was dropped and then restored, is refused. */
  check(body: Body): void {
    let previous: string | undefined;
    body.messages.forEach(({ content }, index) => {
      for (const block of content) {
        if (block.type !== 'thinking') continue;
        const issued = this.#issued.get(block.signature);
        const fault = `messages.${index}: invalid signature in thinking block`;
        must(issued?.thinking === block.thinking, `${fault}: it was modified`);
        must(issued.history === historyBefore(body, index), `${fault}: the conversation before it has changed`);
        must(!previous || issued.previous === previous, `${fault}: the thinking before it has changed`);
        previous = block.signature;
      }
    });
  }
}

function historyBefore({ system, tools, messages }: Body, index: number): string {
  const earlier = messages
    .slice(0, index)
    .flatMap(({ role, content }) => content.filter(({ type }) => type !== 'thinking').map((block) => [role, block]));
  return digest(system, tools, earlier);
}
