import { changeFlag, onceFlag } from '../rules/flags.ts';
import { onceOwner } from '../scenario/names.ts';
import type { Part } from '../scenario/part.ts';
import type { State } from '../state/state.ts';
import { hasFlag, withHolder } from './holder.ts';
import type { View } from './table.ts';

export function hasFired(view: View, part: Part): boolean {
  return hasFlag(view, onceFlag(part.name), onceOwner(part));
}

export function markOnce(view: View, part: Part): State {
  return withHolder(view, onceOwner(part), part.name, ({ flags }) => ({
    flags: changeFlag(flags, onceFlag(part.name), view.state.now),
  }));
}
