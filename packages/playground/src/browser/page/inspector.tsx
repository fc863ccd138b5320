import type { JSX } from 'preact';
import { useContext, useState } from 'preact/hooks';
import type { View } from '../view.ts';
import { Act } from './link.ts';
import { Parts } from './parts.tsx';
import { State } from './state.tsx';
import { Turns } from './turns.tsx';

const TABS = ['Scene', 'Parts'] as const;
const SKIPS = { '10 seconds': 10, '1 minute': 60, '10 minutes': 600, '1 hour': 3600, '1 day': 86_400 };

function Tools(): JSX.Element {
  const act = useContext(Act);
  const [seconds, setSeconds] = useState(60);
  return (
    <div class="tools">
      <button type="button" class="plain" onClick={() => act({ type: 'undo' })}>
        Undo
      </button>
      <button type="button" class="plain" onClick={() => act({ type: 'retry' })}>
        Retry
      </button>
      <span class="pair">
        <button type="button" class="plain" onClick={() => act({ type: 'skip', seconds })}>
          Skip
        </button>
        <select
          aria-label="Time to skip"
          value={seconds}
          onChange={(event) => setSeconds(Number(event.currentTarget.value))}
        >
          {Object.entries(SKIPS).map(([label, value]) => (
            <option key={label} value={value}>
              {label}
            </option>
          ))}
        </select>
      </span>
      <button type="button" class="plain" onClick={() => act({ type: 'test' })}>
        Copy as test
      </button>
    </div>
  );
}

export function Inspector({ view }: { view: View }): JSX.Element {
  const act = useContext(Act);
  const [tab, setTab] = useState<(typeof TABS)[number]>('Scene');
  return (
    <aside class="inspector" aria-label="Inspector">
      <nav>
        {TABS.map((name) => (
          <button key={name} type="button" aria-pressed={name === tab} onClick={() => setTab(name)}>
            {name}
          </button>
        ))}
        <label>
          <input
            type="checkbox"
            checked={view.hand.on}
            onChange={(event) => act({ type: 'hand', on: event.currentTarget.checked })}
          />
          Play the model by hand
        </label>
      </nav>
      <div class="panel">
        {tab === 'Parts' ? (
          <Parts parts={view.parts} me={view.people.me} />
        ) : (
          <>
            <State view={view} />
            <Turns turns={view.turns} />
          </>
        )}
      </div>
      <Tools />
    </aside>
  );
}
