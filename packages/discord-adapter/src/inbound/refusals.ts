import { hasCode, type Outcome } from '#core';
import { STORE_FAILED } from '../errors.ts';
import type { Scene } from '../scene.ts';
import type { Incoming } from './reading.ts';

/** Other refusals are met with silence: a paused or ended scene, or a message that came twice. */
const TOLD = ['too_long', 'inbox_full', 'rate_limited', 'spending_cap'];

/**
 * Tells the channel if a request about a message comes to nothing. The chat answers only when the running turn is
 * over, so the next message must not wait for this. Never rejects.
 */
export async function tellIfRefused(scene: Scene, request: Promise<Outcome>, message?: Incoming): Promise<void> {
  try {
    const outcome = await request;
    if (outcome.ok || outcome.repeated || !TOLD.includes(outcome.code)) return;
    const topic = outcome.code === 'spending_cap' ? outcome.code : `${outcome.code} ${message?.author.id}`;
    scene.warn(topic, outcome.message, message?.id);
  } catch (error) {
    scene.bot.work.report('take a message', error, scene.place.id);
    if (hasCode(error, 'store_failed')) scene.warn('store_failed', STORE_FAILED, message?.id);
  }
}
