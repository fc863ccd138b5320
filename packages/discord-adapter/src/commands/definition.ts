import { type ApplicationCommandOptionType, ApplicationIntegrationType, InteractionContextType } from 'discord.js';
import { oneLine } from '../text.ts';

/** Ends the description of each of our commands. It is how they are told from the host's, with nothing stored. */
export const MARK = '⚑';

export const NAME_LENGTH = 32;
export const TEXT_LENGTH = 100;
/** Of options in a command, and of choices in an option or a suggestion. */
export const MOST_ITEMS = 25;

export type Choice = { name: string; value: string | number };

export type Option = {
  type: ApplicationCommandOptionType;
  name: string;
  description: string;
  required?: boolean;
  autocomplete?: boolean;
  choices?: Choice[];
  options?: Option[];
  min_value?: number;
  max_value?: number;
  min_length?: number;
  max_length?: number;
};

export type Definition = {
  name: string;
  description: string;
  options?: Option[];
  contexts?: InteractionContextType[] | null;
  integration_types?: ApplicationIntegrationType[];
};

export function define(name: string, description: string, options: Option[], inDms: boolean): Definition {
  return {
    name,
    description: `${oneLine(description, TEXT_LENGTH - 2)} ${MARK}`,
    options,
    contexts: [InteractionContextType.Guild, ...(inDms ? [InteractionContextType.BotDM] : [])],
    integration_types: [ApplicationIntegrationType.GuildInstall],
  };
}

export function choiceOf(value: string | number): Choice {
  return { name: String(value), value };
}

/** Whether Discord takes these as an option's choices, or as a menu's. */
export function fitsAsChoices(values: (string | number)[]): boolean {
  const fits = (text: string): boolean => text.trim() === text && text.length > 0 && text.length <= TEXT_LENGTH;
  return values.length <= MOST_ITEMS && values.map(String).every(fits);
}

const COMPARED = [
  'name',
  'description',
  'type',
  'required',
  'autocomplete',
  'value',
  'choices',
  'options',
  'contexts',
  'min_value',
  'max_value',
  'min_length',
  'max_length',
];

/** The same for a definition and for what Discord gives back, which adds fields and leaves out false and empty ones. */
export function signatureOf({ name, description, options, contexts }: Definition): string {
  const known: unknown = JSON.parse(JSON.stringify({ name, description, options, contexts }, COMPARED));
  return JSON.stringify(known, (_key, value) =>
    value === false || value === null || value?.length === 0 ? undefined : value,
  );
}
