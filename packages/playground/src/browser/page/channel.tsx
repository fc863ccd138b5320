import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { UNDERSTUDY_NOTICE } from '../../understudy/notice.ts';
import type { Post } from '../../workbench/posts.ts';
import type { View } from '../view.ts';
import { Composer } from './composer.tsx';
import { HandPanel } from './hand.tsx';
import { Message } from './message.tsx';
import { Names, RichText } from './rich-text.tsx';

function Welcome({ view: { scene, parts, time } }: { view: View }): JSX.Element {
  const cues = parts.filter(({ kind, whyNot, description }) => /action|tool/.test(kind) && !whyNot && description);
  const showsCues = time.messages < 2 && cues.length > 0;
  return (
    <div class="welcome">
      <h2>Welcome to #stage</h2>
      <p>
        This is what your bot would send to Discord. Speak below, or type <kbd>/</kbd> for commands. Save{' '}
        <code>{scene.path}</code> and the scene carries on under the new rules.
        {showsCues && ' Here is some of what you can set off:'}
      </p>
      {showsCues && (
        <ul aria-label="Things to try">
          {cues.slice(0, 4).map(({ name, description }) => (
            <li key={name}>
              <code>{name}</code> <RichText text={description} />
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

export function Channel({ view }: { view: View }): JSX.Element {
  const { posts, people, cast, hand, scene } = view;
  const [replyTo, setReplyTo] = useState<Post>();
  const writer = cast.find(({ writing }) => writing);
  const joins = (post: Post, before?: Post): boolean =>
    before?.author === post.author && before.bot === post.bot && !before.private && !post.private && !post.replyTo;
  return (
    <section class="channel" aria-label="Channel">
      {scene.understudy && !hand.on && <p class="notice">{UNDERSTUDY_NOTICE}</p>}
      <div class="scroller">
        <div role="log" aria-label="Messages">
          <Welcome view={view} />
          <Names.Provider value={people.names}>
            {posts.map((post, index) => (
              <Message
                key={post.id}
                post={post}
                joined={joins(post, posts[index - 1])}
                repliedTo={posts.find(({ id }) => id === post.replyTo)}
                onReply={setReplyTo}
              />
            ))}
          </Names.Provider>
        </div>
      </div>
      {hand.question && <HandPanel key={hand.question.id} question={hand.question} cast={cast} />}
      <Composer me={people.me} replyTo={replyTo} onReplied={() => setReplyTo(undefined)} />
      <p class="typing" role="status">
        {scene.status === 'playing'
          ? writer && `${writer.name} is typing…`
          : `The scene is ${scene.status}. Use /scene resume to go on.`}
      </p>
    </section>
  );
}
