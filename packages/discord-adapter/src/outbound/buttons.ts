import {
  type APIActionRowComponent,
  type APIButtonComponentWithCustomId,
  type APIMessageComponentEmoji,
  ButtonStyle,
  ComponentType,
} from 'discord.js';
import type { Button as Control, Scenario } from '#core';
import { customId, type Verb } from '../custom-id.ts';
import { shortHash } from '../hash.ts';
import { oneLine, titleOf } from '../text.ts';

export const ROW_LENGTH = 5;
export const MOST_BUTTONS = 25;
export const LABEL_LENGTH = 80;

export type Button = APIButtonComponentWithCustomId;
export type Row = APIActionRowComponent<Button>;
type Look = Pick<Control, 'label' | 'emoji' | 'style'>;

const STYLES = {
  primary: ButtonStyle.Primary,
  secondary: ButtonStyle.Secondary,
  success: ButtonStyle.Success,
  danger: ButtonStyle.Danger,
} as const;

// The `v` flag runs on Node 20, but is newer than the compiler's target.
const UNICODE_SETS = 'v';
const UNICODE_EMOJI = new RegExp(String.raw`^\p{RGI_Emoji}$`, UNICODE_SETS);

/** Gives `undefined` for what Discord would refuse, and the whole message with it. */
export function readEmoji(text = ''): APIMessageComponentEmoji | undefined {
  const [, animated, name, id] = /^<(a?):(\w{2,32}):(\d{17,20})>$/.exec(text) ?? [];
  if (id) return { id, name, animated: Boolean(animated) };
  const whole = [text, `${text}\ufe0f`].find((candidate) => UNICODE_EMOJI.test(candidate));
  return whole ? { name: whole } : undefined;
}

export function button(verb: Verb, subject: string, { label, emoji, style = 'secondary' }: Look): Button {
  return {
    type: ComponentType.Button,
    custom_id: customId(verb, subject),
    label: oneLine(label, LABEL_LENGTH) || titleOf(subject),
    style: STYLES[style],
    emoji: readEmoji(emoji),
  };
}

export function controlButtons(controls: Control[]): Button[] {
  return controls.slice(0, MOST_BUTTONS).map((control) => {
    const asks = control.arguments.some(({ type }) => type !== 'void');
    return { ...button(asks ? 'ask' : 'press', control.name, control), disabled: !control.enabled };
  });
}

/** Changes when an edit of the scenario may have changed its buttons. */
export function editionOf({ parts, scripts }: Scenario): string {
  const buttons = [...parts.values()].filter((part) => part.button);
  const drawn = buttons.map((part) => [part.name, part.button, part.when, part.disabled, part.arguments.length]);
  return shortHash(
    JSON.stringify([drawn, scripts], (_key, value) => (typeof value === 'function' ? `${value}` : value)),
  );
}

/** Each group starts a row of its own. */
export function rowsOf(...groups: Button[][]): Row[] {
  return groups.flatMap((buttons) =>
    Array.from(
      { length: Math.ceil(buttons.length / ROW_LENGTH) },
      (_, row): Row => ({
        type: ComponentType.ActionRow,
        components: buttons.slice(row * ROW_LENGTH, (row + 1) * ROW_LENGTH),
      }),
    ),
  );
}

export function withoutEmoji(rows: Row[]): Row[] {
  return rows.map((row) => ({ ...row, components: row.components.map(({ emoji, ...rest }) => rest) }));
}
