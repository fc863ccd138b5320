import {
  compileScenario,
  DEFAULT_LIMITS,
  type LoreEntry,
  type RoleDefinition,
  type Scenario,
  type TextDefinition,
} from '#core';
import { readAvatar } from './avatar.ts';
import { fieldsOf, isRecord, isUsed } from './fields.ts';
import { type CardFile, readCardFile } from './file.ts';
import { readBook } from './lorebook.ts';
import { newTally, refuse } from './refusal.ts';
import { cardText } from './text.ts';
import { collectUnused, oneLine } from './unused.ts';

const MAX_NAME_LENGTH = 80;
/** A card may ask for its own lore budget, but not for any bill that it likes. */
const MAX_LORE_TOKENS = 8000;
/** Leaves room for names in a message that the engine will take. */
const MAX_GREETING = DEFAULT_LIMITS.textLength - 1000;
const CARD_FIELDS = ['name', 'description', 'personality', 'scenario', 'first_mes'];
const SCRIPT_FIELDS = ['regex_scripts', 'tavern_helper', 'TavernHelper_scripts', 'customScripts', 'triggerscript'];

/** A role that was read from a character card. It fits under `roles` as it is. */
export interface Card extends RoleDefinition {
  /** The first message, then the alternate greetings. */
  greetings: TextDefinition[];
  /** The card's own lorebook, which only this character reads. */
  lore: LoreEntry[];
  /** A sentence for each kind of thing in the card that could not be used. */
  unused: string[];
}

function asName(name: string): string {
  const characters = [...oneLine(name.slice(0, MAX_NAME_LENGTH * 2))];
  return characters.slice(0, MAX_NAME_LENGTH).join('').trim();
}

function readCard(file: CardFile): { role: Card; loreTokens?: number } {
  const { json } = file;
  const unused = collectUnused();
  // V2 and V3 keep their fields under `data`. The root may hold stale copies, so it only fills what `data` lacks.
  const root = isRecord(json) ? json : {};
  const given = Object.entries(isRecord(root.data) ? root.data : {}).filter(([, value]) => value !== null);
  const card = fieldsOf([{ ...root, ...Object.fromEntries(given) }], unused);
  if (card.raw('entries')) refuse('it is a lorebook, not a character card. Read it with loadLorebook.');
  if (!card.raw(...CARD_FIELDS)) refuse(`it is no character card: it has none of ${CARD_FIELDS.join(', ')}.`);

  const ownName = asName(card.text('name'));
  const nickname = asName(card.text('nickname'));
  const name = ownName || nickname || asName(file.stem) || 'Character';
  if (!ownName) unused.add('The card has no name, so it is given one', name);
  const reading = { name, nickname, unused, tally: newTally() };
  const text = (...paragraphs: string[]): TextDefinition => cardText(paragraphs.filter(Boolean).join('\n\n'), reading);
  const headed = (heading: string, field: string): string => card.text(field) && `${heading}: ${card.text(field)}`;
  const greeting = (source: string): TextDefinition | undefined =>
    source.length > MAX_GREETING
      ? unused.add(`Greetings over ${MAX_GREETING} characters are left out`, source)
      : text(source);
  const greetings = [card.text('first_mes'), ...card.texts('alternate_greetings')];
  reading.tally('greetings', greetings.length);

  const outer = card.raw('extensions');
  const extensions = fieldsOf([outer, isRecord(outer) && outer.risuai], unused);
  for (const field of SCRIPT_FIELDS) if (isUsed(extensions.raw(field))) unused.add('Scripts are not run', field);
  if (isUsed(card.raw('group_only_greetings')))
    unused.add('Fields with no equivalent are ignored', 'group_only_greetings');
  const note = fieldsOf([extensions.raw('depth_prompt')], unused).text('prompt');
  const book = fieldsOf([card.raw('character_book')], unused);
  const budget = Math.floor(book.number('token_budget') ?? 0);

  const role = {
    name,
    aliases: nickname ? [nickname] : [],
    description: text(card.text('description'), headed('Personality', 'personality'), headed('Scenario', 'scenario')),
    instructions: text(card.text('system_prompt'), note, card.text('post_history_instructions')),
    examples: text(
      ...card
        .text('mes_example')
        .split(/<start>/i)
        .map((example) => example.trim()),
    ),
    greetings: greetings.flatMap((one) => greeting(one) || []),
    lore: readBook(book, reading),
    avatar: readAvatar(card, file, unused),
  };
  return {
    role: { ...role, unused: unused.sentences() },
    loreTokens: budget > 0 ? Math.min(budget, MAX_LORE_TOKENS) : undefined,
  };
}

/**
 * Reads a V1, V2 or V3 character card, as PNG, JSON or CHARX. It runs none of the card's scripts, and fetches nothing.
 * @example defineWorld({ name: 'glade', roles: { host: await loadCard('keeper.png') } })
 */
export async function loadCard(path: string | URL): Promise<Card> {
  return (await readCardFile(path, readCard)).role;
}

/** A whole scenario with the card as its one role, named after the card so that saved chats find it again. */
export async function cardScenario(path: string | URL): Promise<{ scenario: Scenario; unused: readonly string[] }> {
  const { role, loreTokens } = await readCardFile(path, readCard);
  const words = role.name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['card'];
  const world = { name: words.join('-').slice(0, MAX_NAME_LENGTH), roles: { character: role }, loreTokens };
  return { scenario: compileScenario(world, []), unused: role.unused };
}
