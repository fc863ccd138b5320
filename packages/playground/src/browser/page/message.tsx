import type { APIEmbed } from 'discord.js';
import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { Post } from '../../workbench/posts.ts';
import { Act } from './link.ts';
import { RichText } from './rich-text.tsx';

function fileUrl(key: string): string {
  return `/file?key=${encodeURIComponent(key)}`;
}

function Avatar({ post: { author, avatar } }: { post: Post }): JSX.Element {
  if (avatar) return <img class="avatar" alt="" src={fileUrl(avatar)} />;
  const letters = [...author];
  const hue = letters.reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 360, 7);
  return (
    <span class="avatar" aria-hidden="true" style={{ background: `hsl(${hue} 45% 40%)` }}>
      {letters[0]}
    </span>
  );
}

function Embed({
  embed: { color, author, title, description, fields = [], footer },
}: {
  embed: APIEmbed;
}): JSX.Element {
  return (
    <div class="embed" style={color === undefined ? {} : { borderColor: `#${color.toString(16).padStart(6, '0')}` }}>
      {author && <div class="embed-author">{author.name}</div>}
      {title && (
        <div class="embed-title">
          <RichText text={title} />
        </div>
      )}
      {description && <RichText text={description} />}
      {fields.length > 0 && (
        <dl>
          {fields.map(({ name, value, inline }, index) => (
            <div key={index} class={inline ? 'inline' : undefined}>
              <dt>
                <RichText text={name} />
              </dt>
              <dd>
                <RichText text={value} />
              </dd>
            </div>
          ))}
        </dl>
      )}
      {footer && <small>{footer.text}</small>}
    </div>
  );
}

function Attachment({ file: { name, key } }: { file: Post['files'][number] }): JSX.Element {
  return (
    <div class="attachment">
      <a href={fileUrl(key)} download={name}>
        {name}
      </a>
      {/\.(mp3|ogg|wav|m4a|flac|opus)$/i.test(name) && (
        <audio controls src={fileUrl(key)}>
          <track kind="captions" />
        </audio>
      )}
    </div>
  );
}

/** `joined` leaves out the name, as Discord does for a run of messages by one author. */
type Props = { post: Post; joined: boolean; repliedTo?: Post; onReply(post: Post): void };

export function Message({ post, joined, repliedTo, onReply }: Props): JSX.Element {
  const act = useContext(Act);
  return (
    <article class="message" data-joined={joined} data-private={post.private} aria-label={post.author}>
      {repliedTo && (
        <div class="replied">
          ↱ <b>{repliedTo.author}</b> {repliedTo.content}
        </div>
      )}
      {!joined && (
        <header>
          <Avatar post={post} />
          <b>{post.author}</b>
          {post.bot && <span class="app">APP</span>}
          <time>{new Date(post.time).toLocaleTimeString([], { timeStyle: 'short' })}</time>
        </header>
      )}
      {post.thinking ? <p class="quiet">{post.author} is thinking…</p> : <RichText text={post.content} />}
      {post.embeds.map((embed, index) => (
        <Embed key={index} embed={embed} />
      ))}
      {post.files.map((file) => (
        <Attachment key={file.key} file={file} />
      ))}
      {post.rows.map((row, index) => (
        <div key={index} class="row">
          {row.map(({ id, emoji, label, style, disabled }) => (
            <button
              key={id}
              type="button"
              class={style}
              disabled={disabled}
              onClick={() => act({ type: 'press', message: post.id, button: id })}
            >
              {emoji} {label}
            </button>
          ))}
        </div>
      ))}
      {post.reactions.length > 0 && (
        <div class="row">
          {post.reactions.map((emoji) => (
            <span key={emoji} class="reaction">
              {emoji} 1
            </span>
          ))}
        </div>
      )}
      {post.private ? (
        <small class="quiet">Only you can see this</small>
      ) : (
        <button type="button" class="plain reply" onClick={() => onReply(post)}>
          Reply
        </button>
      )}
    </article>
  );
}
