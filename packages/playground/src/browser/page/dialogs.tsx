import type { ComponentChildren, JSX } from 'preact';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import type { Prompt, ReplyPrompt } from '#core';
import type { Field, Form } from '../../workbench/form.ts';
import { Act } from './link.ts';

type Closing = { onClose(): void };

function Dialog({ title, onClose, children }: Closing & { title: string; children: ComponentChildren }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <h2>{title}</h2>
      {children}
      <button type="button" class="close" aria-label="Close" onClick={() => dialog.current?.close()}>
        ✕
      </button>
    </dialog>
  );
}

function Input({ field: { id, required, long, value, options, most = 1 } }: { field: Field }): JSX.Element {
  const common = { id, name: id, required };
  if (!options)
    return long ? <textarea {...common} rows={4} defaultValue={value} /> : <input {...common} defaultValue={value} />;
  return (
    <select {...common} multiple={most > 1}>
      {most === 1 && <option value="">Make a selection</option>}
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
}

export function FormDialog({ form, error, onClose }: Closing & { form: Form; error?: string }): JSX.Element {
  const act = useContext(Act);

  function submit(event: JSX.TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    const values = form.fields.map(({ id, options }) => [id, options ? data.getAll(id).filter(Boolean) : data.get(id)]);
    act({ type: 'submit', form: form.id, values: Object.fromEntries(values) });
  }

  return (
    <Dialog title={form.title} onClose={onClose}>
      <form class="modal" onSubmit={submit}>
        {form.fields.map((field) => (
          <label key={field.id} for={field.id}>
            <b>{field.label}</b>
            <small>{field.hint}</small>
            <Input field={field} />
          </label>
        ))}
        {error && <p role="alert">{error}</p>}
        <button type="submit" class="primary">
          Submit
        </button>
      </form>
    </Dialog>
  );
}

export function PromptDialog({
  prompt,
  onClose,
}: Closing & { prompt: Prompt & Partial<Omit<ReplyPrompt, 'kind'>> }): JSX.Element {
  const { toolbox, rounds = [] } = prompt;
  const json = (value: unknown[] = []): string => value.map((item) => JSON.stringify(item, null, 2)).join('\n');
  const sections = {
    System: prompt.system,
    History: prompt.history.map(({ text }) => text).join('\n'),
    Situation: prompt.tail.situation,
    Direction: prompt.tail.direction,
    'Tools on offer': json(toolbox?.tools.filter(({ name }) => toolbox.offered.includes(name))),
    'Earlier rounds of this reply': json(
      rounds.map(({ text, calls, results, tail }) => ({ text, calls, results, tail })),
    ),
  };
  return (
    <Dialog title={`The ${prompt.kind} prompt`} onClose={onClose}>
      {Object.entries(sections).map(
        ([title, text]) =>
          text && (
            <details key={title} open>
              <summary>{title}</summary>
              <pre>{text}</pre>
            </details>
          ),
      )}
    </Dialog>
  );
}

export function TestDialog({ test, onClose }: Closing & { test: string }): JSX.Element {
  const [label, setLabel] = useState('Copy');
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(test).then(
      () => setLabel('Copied'),
      () => setLabel('Select the text and copy it'),
    );
  return (
    <Dialog title="This scene as a test" onClose={onClose}>
      <p>
        Save it beside the scenario as <code>scene.test.ts</code>.{' '}
        <button type="button" class="primary" onClick={copy}>
          {label}
        </button>
      </p>
      <pre>{test}</pre>
    </Dialog>
  );
}
