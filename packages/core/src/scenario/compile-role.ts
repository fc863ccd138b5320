import { fold } from '../rules/words.ts';
import type { TextDefinition } from './definition.ts';
import { ROLE_FIELDS } from './fields.ts';
import { compileText, type Names } from './names.ts';
import type { Text } from './part.ts';
import { readFields, type Site } from './problems.ts';

export type Role = {
  key: string;
  name: string;
  /** Every name that they answer to, folded, the full one first. */
  aliases: string[];
  description: Text;
  secret: Text;
  instructions: Text;
  examples: Text;
  greetings: Text[];
  avatar?: string;
  onStage: boolean;
  model?: string;
  speaksForOthers: boolean;
};

const COMMON_WORDS = new Set(['the', 'old', 'young', 'big', 'little', 'mrs', 'miss', 'sir']);

/** "Lady Ashcombe" answers to "Ashcombe" too. */
function wordsOf(name: string): string[] {
  return (name.match(/\p{Lu}[\p{L}\p{M}'’-]{2,}/gu) ?? []).map(fold).filter((word) => !COMMON_WORDS.has(word));
}

export function compileRole(key: string, input: unknown, names: Names, here: Site): Role & { lore: object[] } {
  const fields = readFields(input, ROLE_FIELDS, ['name'], here);
  const { name = key, aliases = [], greeting, greetings = [] } = fields;
  const text = (field: string, source: TextDefinition = ''): Text => compileText(source, names, here.at(field));
  if (!/^[\p{L}\p{N}_-]+$/u.test(key))
    here.report('bad_name', 'a role\'s key is made of letters, digits, "_" and "-".');
  return {
    key,
    name,
    aliases: [...new Set([fold(name), ...aliases.map(fold), ...wordsOf(name)])],
    description: text('description', fields.description),
    secret: text('secret', fields.secret),
    instructions: text('instructions', fields.instructions),
    examples: text('examples', fields.examples),
    greetings:
      greeting === undefined
        ? greetings.map((one, index) => text(`greetings.${index}`, one))
        : [text('greeting', greeting)],
    avatar: fields.avatar,
    onStage: fields.onStage ?? true,
    model: fields.model,
    speaksForOthers: fields.speaksForOthers ?? false,
    lore: fields.lore ?? [],
  };
}
