import type { JSX } from 'preact';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import type { Choice, Question } from '../../workbench/by-hand.ts';
import type { View } from '../view.ts';
import { Act } from './link.ts';

type Chosen = { name: string; input: Record<string, string> };

type ChooserProps = {
  label: string;
  none?: string;
  choices: Choice[];
  chosen?: Chosen;
  onChange(chosen?: Chosen): void;
};

/** Arguments stay text, which the engine reads as it does a slash command's. */
function Chooser({ label, none, choices, chosen, onChange }: ChooserProps): JSX.Element {
  const schema = choices.find(({ name }) => name === chosen?.name)?.schema;
  return (
    <div class="chooser">
      <label>
        <span>{label}</span>
        <select
          required={!none}
          onChange={({ currentTarget: { value } }) => onChange(value ? { name: value, input: {} } : undefined)}
        >
          <option value="">{none ?? 'Choose one'}</option>
          {choices.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      {chosen &&
        Object.entries(schema?.properties ?? {}).map(([key, property]) => (
          <label key={`${chosen.name}.${key}`} title={String(property.description ?? '')}>
            <span>{key}</span>
            <input
              required={schema?.required.includes(key)}
              placeholder={String(property.enum ?? property.default ?? property.type ?? '')}
              onInput={({ currentTarget: { value } }) => {
                const { [key]: _, ...others } = chosen.input;
                onChange({ ...chosen, input: value ? { ...others, [key]: value } : others });
              }}
            />
          </label>
        ))}
    </div>
  );
}

/** Where the author answers in the model's place. */
export function HandPanel({ question, cast }: { question: Question; cast: View['cast'] }): JSX.Element {
  const act = useContext(Act);
  const form = useRef<HTMLFormElement>(null);
  const [text, setText] = useState('');
  const [call, setCall] = useState<Chosen>();
  const [picked, setPicked] = useState<Record<string, Chosen | undefined>>({});
  const speaker = cast.find(({ key }) => key === question.role)?.name;
  const titles = { inference: 'Which actions apply?', reply: `What does ${speaker} say?`, story: 'Tell the story.' };
  useEffect(() => form.current?.querySelector<HTMLElement>('input, select')?.focus(), []);

  function submit(event: Event): void {
    event.preventDefault();
    const picks = Object.entries(picked).flatMap(([layer, pick]) =>
      pick ? [[layer, { action: pick.name, arguments: pick.input }]] : [],
    );
    act({ type: 'answer', id: question.id, text, call, picks: Object.fromEntries(picks) });
  }

  return (
    <form ref={form} class="hand" aria-label="The model’s side" onSubmit={submit}>
      <h3>You are the model. {titles[question.kind]}</h3>
      {question.kind === 'story' && <pre>{question.brief}</pre>}
      {question.kind === 'reply' && question.results.map((result) => <pre key={result}>Result: {result}</pre>)}
      {question.kind === 'inference' ? (
        question.layers.map(({ name, required, actions }) => (
          <Chooser
            key={name}
            label={name}
            none={required ? undefined : 'none'}
            choices={actions}
            chosen={picked[name]}
            onChange={(pick) => setPicked({ ...picked, [name]: pick })}
          />
        ))
      ) : (
        <input aria-label="Text" value={text} onInput={(event) => setText(event.currentTarget.value)} />
      )}
      {question.kind === 'reply' && question.tools.length > 0 && (
        <Chooser label="then call" none="no tool" choices={question.tools} chosen={call} onChange={setCall} />
      )}
      <button type="submit" class="primary">
        Answer
      </button>
    </form>
  );
}
