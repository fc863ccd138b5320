import type { JSX } from 'preact';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import type { Post } from '../../workbench/posts.ts';
import type { Suggestion } from '../../workbench/slash.ts';
import { Act, ask } from './link.ts';

type Props = { me: string; replyTo?: Post; onReplied(): void };

export function Composer({ me, replyTo, onReplied }: Props): JSX.Element {
  const act = useContext(Act);
  const box = useRef<HTMLTextAreaElement>(null);
  const [line, setLine] = useState('');
  const [lastSent, setLastSent] = useState('');
  const [options, setOptions] = useState<Suggestion[]>([]);
  const [active, setActive] = useState(-1);

  useEffect(() => box.current?.focus(), [replyTo, me]);
  useEffect(() => document.getElementById(`option-${active}`)?.scrollIntoView({ block: 'nearest' }), [active]);
  useEffect(() => {
    let current = true;
    setActive(-1);
    if (!line.startsWith('/')) setOptions([]);
    else ask({ type: 'suggest', line }).then(({ suggestions = [] }) => current && setOptions(suggestions));
    return () => {
      current = false;
    };
  }, [line]);

  function choose(option: Suggestion): void {
    setLine(option.line);
    box.current?.focus();
  }

  async function send(): Promise<void> {
    const text = box.current?.value.trim();
    if (!text) return;
    setLine('');
    setLastSent(text);
    onReplied();
    const { error } = await act({ type: 'line', line: text, replyTo: replyTo?.id });
    if (error) setLine((since) => since || text);
  }

  function actionFor(key: string): (() => void) | undefined {
    const [first, chosen] = [options[0], options[active]];
    if (key === 'Enter') return chosen ? () => choose(chosen) : send;
    if (key === 'Escape') return first ? () => setOptions([]) : onReplied;
    if (!first) return key === 'ArrowUp' && !line ? () => setLine(lastSent) : undefined;
    if (key === 'ArrowDown') return () => setActive((active + 1) % options.length);
    if (key === 'ArrowUp') return () => setActive((active < 1 ? options.length : active) - 1);
    return key === 'Tab' ? () => choose(chosen ?? first) : undefined;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const action = event.shiftKey || event.isComposing ? undefined : actionFor(event.key);
    if (!action) return;
    event.preventDefault();
    action();
  }

  return (
    <div class="composer">
      {options.length > 0 && (
        <div class="suggestions" role="listbox" id="suggestions" aria-label="Suggestions">
          {options.map((option, index) => (
            <button
              key={option.line}
              id={`option-${index}`}
              type="button"
              role="option"
              tabIndex={-1}
              aria-selected={index === active}
              onClick={() => choose(option)}
            >
              <b>{option.label}</b> <span>{option.detail}</span>
            </button>
          ))}
        </div>
      )}
      {replyTo && (
        <p class="replying">
          Replying to <b>{replyTo.author}</b>
          <button type="button" aria-label="Cancel the reply" onClick={onReplied}>
            ✕
          </button>
        </p>
      )}
      <div class="box">
        <textarea
          ref={box}
          rows={1}
          role="combobox"
          aria-label="Message"
          aria-controls="suggestions"
          aria-expanded={options.length > 0}
          aria-activedescendant={active < 0 ? undefined : `option-${active}`}
          placeholder={`Speak as ${me}, or type / for commands`}
          value={line}
          onInput={(event) => setLine(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        <button type="button" class="plain" onClick={send}>
          Send
        </button>
      </div>
    </div>
  );
}
