import { createContext, type JSX } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import { type Inline, parseMarkdown } from '../../markdown.ts';

/** Users' names by id. */
export const Names = createContext<Record<string, string>>({});

const TAGS = { bold: 'strong', italic: 'em', underline: 'u', strike: 's', code: 'code', mention: 'mark' } as const;

function draw(inline: Inline): JSX.Element | string {
  if (typeof inline === 'string') return inline;
  const children = inline.children.map(draw);
  if (inline.mark === 'link') {
    return (
      <a href={inline.href} target="_blank" rel="noreferrer">
        {children}
      </a>
    );
  }
  if (inline.mark === 'spoiler') {
    return (
      <button type="button" class="spoiler" title="Spoiler">
        {children}
      </button>
    );
  }
  const Tag = TAGS[inline.mark];
  return <Tag>{children}</Tag>;
}

export function RichText({ text }: { text: string }): JSX.Element {
  const names = useContext(Names);
  const blocks = useMemo(() => parseMarkdown(text, names), [text, names]);
  return (
    <div class="rich">
      {blocks.map(({ kind, children }, index) => (
        <div key={index} class={kind}>
          {children.map(draw)}
        </div>
      ))}
    </div>
  );
}
