import type { APIEmbed } from 'discord.js';
import type { Snapshot } from '#core';
import { readCustomId } from '#discord-adapter';
import { namesAt, type Post, type PostButton, postsOf } from '../workbench/posts.ts';
import type { Workbench } from '../workbench/workbench.ts';
import { harmless, paint, paintMarkdown } from './paint.ts';

type Pressable = PostButton & { post: string };

/** A terminal cannot edit what it has printed, so the screen prints each piece of the channel once, when it is final. */
export type Screen = {
  /** The lines that are new since the last call. `typed` is a message that the terminal shows already. */
  news(typed?: string): Promise<string[]>;
  /** The buttons, in the order that they are numbered. */
  buttons(): Pressable[];
  /** The button whose number this line is. */
  numbered(line: string): Pressable | undefined;
};

type Markdown = (text: string) => string;

/** An approval's buttons come first and a pill's last, so that the scenario's own keep their numbers from turn to turn. */
export function kindOf({ id }: PostButton): 'approval' | 'offer' | 'other' {
  const verb = readCustomId(id)?.verb;
  if (verb === 'allow' || verb === 'deny' || verb === 'details') return 'approval';
  return verb === 'press' || verb === 'ask' ? 'offer' : 'other';
}

function embedLines({ author, title, description, fields = [], footer }: APIEmbed, markdown: Markdown): string[] {
  const lines = [
    [harmless(author?.name ?? ''), title && paint('bold', markdown(title))].filter(Boolean).join(' · '),
    markdown(description ?? ''),
    ...fields.map(({ name, value }) => `${paint('dim', `${markdown(name)}:`)} ${markdown(value)}`),
    footer ? paint('dim', harmless(footer.text)) : '',
  ];
  return lines.filter(Boolean).flatMap((text) => text.split('\n').map((line) => `  ${paint('magenta', '┃')} ${line}`));
}

function faceOf({ emoji, label }: PostButton): string {
  return harmless([emoji, label].filter(Boolean).join(' '));
}

function piecesOf(post: Post, markdown: Markdown): string[] {
  const name = paint(['bold', post.bot ? 'yellow' : 'green'], `${harmless(post.author)}:`);
  const isAside = post.bot && post.content.startsWith('-# ');
  const lead = post.private ? paint('dim', '(only you)') : isAside ? paint('dim', '  ·') : name;
  return [
    ...(post.content ? [`${lead} ${markdown(post.content)}`] : []),
    ...post.embeds.map((embed) =>
      [...(post.private && !post.content ? [lead] : []), ...embedLines(embed, markdown)].join('\n'),
    ),
    ...post.rows
      .flat()
      .flatMap((button) => (kindOf(button) === 'other' ? `  ${paint('inverse', `(${faceOf(button)})`)}` : [])),
    ...post.files.map(({ name: file }) => `  📎 ${harmless(file)}`),
    ...post.reactions.map((emoji) => `  ${paint('dim', 'reaction:')} ${emoji}`),
  ];
}

/** Each flag and variable, by the name under which its changes are told. */
function factsOf(snapshot: Snapshot): Map<string, string | true> {
  const holders = [
    { ...snapshot, lead: '' },
    ...snapshot.players.map((player) => ({ ...player, lead: `${player.name}: ` })),
  ];
  return new Map<string, string | true>(
    holders.flatMap(({ lead, flags, variables }) => [
      ...flags.map((flag): [string, true] => [`${lead}${flag}`, true]),
      ...Object.entries(variables).map(([name, value]): [string, string] => [`${lead}$${name}`, JSON.stringify(value)]),
    ]),
  );
}

function changesBetween(before: ReturnType<typeof factsOf>, after: ReturnType<typeof factsOf>): string[] {
  const cleared = [...before].filter(([name, value]) => value === true && !after.has(name));
  const set = [...after].filter(([name, value]) => before.get(name) !== value);
  return [
    ...set.map(([name, value]) => (value === true ? `${name} on` : `${name} = ${value}`)),
    ...cleared.map(([name]) => `${name} off`),
  ];
}

export function createScreen(workbench: Workbench): Screen {
  const printed = new Map<string, Set<string>>();
  let facts: ReturnType<typeof factsOf> = new Map();
  let buttonLine = '';

  function buttons(): Pressable[] {
    const posts = postsOf(workbench.table);
    const turnStart = posts.findLastIndex(({ bot }) => !bot);
    const all = posts.flatMap((post, index) =>
      post.rows.flat().map((button) => ({ ...button, post: post.id, old: index < turnStart })),
    );
    const rank = (button: PostButton): number => ['approval', 'offer', 'other'].indexOf(kindOf(button));
    return all.filter((button) => !button.old || kindOf(button) !== 'other').sort((a, b) => rank(a) - rank(b));
  }

  function buttonNews(): string[] {
    const labels = buttons().map((button, index) => {
      const face = faceOf(button);
      return button.disabled
        ? paint('dim', `[${index + 1}] ${face} (greyed)`)
        : `${paint('cyan', `[${index + 1}]`)} ${face}`;
    });
    const before = buttonLine;
    buttonLine = labels.join('   ');
    return buttonLine && buttonLine !== before ? [`  ${buttonLine}`] : [];
  }

  function postNews(typed?: string): string[] {
    const { table } = workbench;
    const markdown: Markdown = (text) => paintMarkdown(harmless(text), namesAt(table));
    const gone = [...printed.keys()].filter((id) => !table.discord.message(id) && printed.delete(id));
    const lines = postsOf(table).flatMap((post) => {
      if (post.thinking) return [];
      const known = printed.get(post.id);
      const pieces = piecesOf(post, markdown);
      if (pieces.length > 0) printed.set(post.id, new Set([...(known ?? []), ...pieces]));
      return !post.bot && post.content === typed ? [] : pieces.filter((piece) => !known?.has(piece));
    });
    const count = gone.length === 1 ? 'a message was' : `${gone.length} messages were`;
    return gone.length > 0 ? [paint('dim', `  (${count} taken back)`), ...lines] : lines;
  }

  return {
    buttons,
    numbered: (line) => (/^\d+$/.test(line) ? buttons()[Number(line) - 1] : undefined),
    async news(typed?: string): Promise<string[]> {
      const before = facts;
      facts = factsOf(await workbench.chat().snapshot());
      const changes = changesBetween(before, facts);
      const changeNews = changes.length > 0 ? [paint('blue', `  ⚑ ${harmless(changes.join(', '))}`)] : [];
      return [...postNews(typed), ...changeNews, ...buttonNews()];
    },
  };
}
