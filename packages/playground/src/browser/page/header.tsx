import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { View } from '../view.ts';
import { Act } from './link.ts';

type Props = { view: View; inspecting: boolean; onInspect(inspecting: boolean): void };

export function Header({ view: { scene, people }, inspecting, onInspect }: Props): JSX.Element {
  const act = useContext(Act);

  function addPlayer(): void {
    const name = prompt('The new player’s name')?.trim();
    if (name) act({ type: 'become', name });
  }

  return (
    <header class="top">
      <span class="brand">⚑ stageflag</span>
      <h1>{scene.name}</h1>
      <span class="path" role="status" key={scene.reloads} data-reloaded={scene.reloads > 0}>
        {scene.path}
        {scene.reloads > 0 && ` · reloaded ${scene.reloads}×`}
      </span>
      <fieldset class="seats" aria-label="Play as">
        {people.seats.map(({ name, gameMaster }) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === people.me}
            onClick={() => act({ type: 'become', name })}
          >
            {name}
            {gameMaster && <small> game master</small>}
          </button>
        ))}
        <button type="button" aria-label="Add a player" title="Add a player" onClick={addPlayer}>
          +
        </button>
      </fieldset>
      <button type="button" class="plain narrow-only" onClick={() => onInspect(!inspecting)}>
        {inspecting ? 'Channel' : 'Inspector'}
      </button>
    </header>
  );
}
