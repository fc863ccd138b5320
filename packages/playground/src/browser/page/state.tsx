import type { JSX } from 'preact';
import { useContext, useState } from 'preact/hooks';
import type { FlagView, HoldingsView, View } from '../view.ts';
import { Act } from './link.ts';

function expiryOf({ left }: FlagView): string {
  return [left?.messages && `${left.messages} msg`, left?.seconds && `${left.seconds} s`].filter(Boolean).join(' or ');
}

/** A text needs no quotes. */
function valueIn(text: string): ReturnType<typeof JSON.parse> {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function Variable({
  name,
  json,
  player,
}: {
  name: string;
  json: string;
  player?: HoldingsView['player'];
}): JSX.Element {
  const act = useContext(Act);
  const [draft, setDraft] = useState<string>();

  async function save(text: string): Promise<void> {
    await act({ type: 'adjust', variables: { [name]: valueIn(text) }, player: player?.id });
    setDraft(undefined);
  }

  return (
    <label class="variable" data-long={json.length > 10}>
      <span>${name}</span>
      <input
        aria-label={player ? `${player.name}’s ${name}` : name}
        spellcheck={false}
        value={draft ?? json}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={(event) => save(event.currentTarget.value)}
      />
    </label>
  );
}

function Holdings({ holdings: { player, flags, variables } }: { holdings: HoldingsView }): JSX.Element | null {
  const act = useContext(Act);
  if (flags.length + variables.length === 0) return null;
  return (
    <fieldset class="holdings">
      <legend>{player?.name ?? 'Chat'}</legend>
      <div>
        {flags.map((flag) => (
          <button
            key={flag.name}
            type="button"
            class="flag"
            aria-pressed={flag.on}
            onClick={() => act({ type: 'adjust', flags: `${flag.on ? '!' : ''}${flag.name}`, player: player?.id })}
          >
            {flag.name}
            {flag.left && <small> {expiryOf(flag)} left</small>}
          </button>
        ))}
        {variables.map(([name, json]) => (
          <Variable key={name} name={name} json={json} player={player} />
        ))}
      </div>
    </fieldset>
  );
}

export function State({ view: { holdings, cast, time } }: { view: View }): JSX.Element {
  const onStage = cast.filter((role) => role.onStage).map(({ name }) => name);
  const clock = `${Math.floor(time.seconds / 60)}:${String(time.seconds % 60).padStart(2, '0')}`;
  return (
    <section aria-label="Flags and variables">
      <h2>
        Flags and variables{' '}
        <small>
          on stage: {onStage.join(', ') || 'nobody'} · {clock}
        </small>
      </h2>
      {holdings.map((one) => (
        <Holdings key={one.player?.id ?? ''} holdings={one} />
      ))}
      {holdings.every(({ flags, variables }) => flags.length + variables.length === 0) && (
        <p class="quiet">None yet. Those that the world declares appear here, to see and to change.</p>
      )}
    </section>
  );
}
