import { type APIComponentInLabel, ComponentType, TextInputStyle } from 'discord.js';
import type { Interaction } from '../discord/driver.ts';
import type { Table } from './table.ts';

export type Field = {
  id: string;
  label: string;
  hint?: string;
  required: boolean;
  long?: boolean;
  value?: string;
  /** Set for a menu, of which up to `most` may be chosen. */
  options?: { label: string; value: string }[];
  most?: number;
};

/** A modal, cut down to what Discord's client would draw. */
export type Form = { id: string; title: string; fields: Field[] };

function fieldOf(input: APIComponentInLabel, label: string, hint: string | undefined, { seats }: Table): Field[] {
  const field = { id: input.custom_id, label, hint, required: !('required' in input) || input.required !== false };
  switch (input.type) {
    case ComponentType.TextInput: {
      const long = input.style === TextInputStyle.Paragraph;
      return [{ ...field, hint: hint ?? input.placeholder, long, value: input.value }];
    }
    case ComponentType.StringSelect:
      return [{ ...field, options: input.options, most: input.max_values ?? 1 }];
    case ComponentType.UserSelect:
      return [{ ...field, options: seats.map(({ person }) => ({ label: person.name, value: person.id })), most: 1 }];
    default:
      return [];
  }
}

/** The modal that an interaction was answered with, if it was. */
export function formOf({ id, modal }: Interaction, table: Table): Form | undefined {
  if (!modal) return undefined;
  const fields = modal.components.flatMap((part) => {
    if (part.type === ComponentType.Label) return fieldOf(part.component, part.label, part.description, table);
    if (part.type !== ComponentType.ActionRow) return [];
    return part.components.flatMap((input) => fieldOf(input, input.label ?? '', undefined, table));
  });
  return { id, title: modal.title, fields };
}
