import { offer, offerByHand } from '../firing/offer.ts';
import { allParts } from '../firing/parts.ts';
import { describe } from '../firing/read.ts';
import type { Button } from '../state/events.ts';
import { statusOf } from '../state/head.ts';
import { type Live, present } from './live.ts';

/** Buttons are drawn for everyone, so whatever depends on the player counts as true until one is pressed. */
export function buttonsOf(live: Live): Button[] {
  const status = statusOf(live.head);
  if (status === 'ended') return [];
  const view = { ...present(live), everyone: { asked: false } };
  return allParts(view).flatMap((part) => {
    if (!part.button || !offer(view, part).offered) return [];
    const { label, emoji, style } = part.button;
    const enabled = status === 'playing' && offerByHand(view, part).offered;
    return {
      name: part.name,
      label: describe(view, part, label).trim() || part.name,
      emoji,
      style,
      enabled,
      arguments: part.arguments,
    };
  });
}

export function announceButtons(live: Live): void {
  const buttons = buttonsOf(live);
  const drawn = JSON.stringify(buttons.map((button) => ({ ...button, arguments: undefined })));
  if (drawn === live.told.controls) return;
  live.told.controls = drawn;
  live.emit({ type: 'controls', buttons });
}
