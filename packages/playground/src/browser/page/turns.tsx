import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { Beat, Turn } from '../../workbench/timeline.ts';
import { Act } from './link.ts';

type BeatOf<Type> = { beat: Extract<Beat, { type: Type }> };

function cost(ms: number, dollars: number): string {
  return `${Math.round(ms)} ms · $${dollars.toFixed(dollars > 0 ? 4 : 0)}`;
}

function Pass({ beat: { of, timing, offered, withheld } }: BeatOf<'offer'>): JSX.Element {
  return (
    <details>
      <summary>
        {timing}: {offered.length} of {offered.length + withheld.length} {of} offered
      </summary>
      {offered.map((name) => (
        <p key={name} class="offered">
          <code>{name}</code>
        </p>
      ))}
      {withheld.map(([name, why]) => (
        <p key={name} class="why">
          <code>{name}</code> {why}
        </p>
      ))}
    </details>
  );
}

function Request({ beat: { kind, ms, usage, prompt } }: BeatOf<'request'>): JSX.Element {
  const act = useContext(Act);
  const read = usage.input + usage.cacheRead + usage.cacheWrite;
  return (
    <p>
      {kind} <small>{cost(ms, usage.dollars)}</small>{' '}
      {read > 0 && <small>· {`${read} in (${usage.cacheRead} cached), ${usage.output} out`} </small>}
      {prompt !== undefined && (
        <button type="button" class="link" onClick={() => act({ type: 'prompt', number: prompt })}>
          prompt
        </button>
      )}
    </p>
  );
}

function describe(beat: Beat): [label: string, body: JSX.Element] {
  switch (beat.type) {
    case 'offer':
      return ['pass', <Pass key="pass" beat={beat} />];
    case 'request':
      return ['model', <Request key="model" beat={beat} />];
    case 'pick': {
      const given = Object.keys(beat.arguments ?? {}).length > 0 && JSON.stringify(beat.arguments);
      return [
        'pick',
        <p key="pick">
          {beat.layer} → {beat.action ? <code>{beat.action}</code> : 'none'} {given}{' '}
          <span class="why">{beat.rejected}</span>
        </p>,
      ];
    }
    case 'firing':
      return [
        beat.status === 'ok' ? 'fired' : beat.status,
        <p key="firing">
          <code>{beat.name}</code>{' '}
          <small>{beat.listener ? 'listener' : beat.source !== 'trigger' && `by ${beat.source}`}</small>{' '}
          {beat.changes.map((change) => (
            <mark key={change}>{change}</mark>
          ))}
          <span class="why">{beat.reason}</span>
        </p>,
      ];
    case 'entry':
      return [
        beat.kind === 'character' || beat.kind === 'player' ? 'said' : beat.kind,
        <p key="entry" data-taken-back={beat.takenBack}>
          {beat.speaker && <b>{beat.speaker} </b>}
          {beat.text}
        </p>,
      ];
    case 'problem':
      return [
        'problem',
        <p key="problem" class="why">
          {beat.message}
        </p>,
      ];
  }
}

export function Turns({ turns }: { turns: readonly Turn[] }): JSX.Element {
  return (
    <section aria-label="Turns">
      <h2>
        Turns <small>newest first</small>
      </h2>
      {turns.toReversed().map(({ id, title, beats, ms, dollars, undone }, index) => (
        <details key={id} class="turn" open={index === 0}>
          <summary>
            <b data-taken-back={undone}>{title}</b> <small>{undone ? 'undone' : cost(ms, dollars)}</small>
          </summary>
          <ol>
            {beats.map(describe).map(([label, body], at) => (
              <li key={at} data-label={label}>
                <span>{label}</span>
                {body}
              </li>
            ))}
          </ol>
        </details>
      ))}
      {turns.length === 0 && <p class="quiet">Say something. Each turn shows here, with what fired and why.</p>}
    </section>
  );
}
