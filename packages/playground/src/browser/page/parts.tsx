import type { JSX } from 'preact';
import { useContext, useState } from 'preact/hooks';
import type { PartView } from '../view.ts';
import { Act } from './link.ts';

const KINDS = { action: 'Actions', tool: 'Tools', button: 'Buttons', event: 'Events', context: 'Contexts' };

function PartCard({
  part: { name, description, notes, traits, when, whyNot, usable },
}: {
  part: PartView;
}): JSX.Element {
  const act = useContext(Act);
  return (
    <li class="part" data-offered={!whyNot}>
      <div class="part-head">
        <code>{name}</code>
        <small>{traits.join(' · ')}</small>
        {usable && !whyNot && (
          <button
            type="button"
            class="plain"
            aria-label={`Fire ${name}`}
            onClick={() => act({ type: 'line', line: `/trigger name:${name}` })}
          >
            Fire
          </button>
        )}
      </div>
      {description && <p>{description}</p>}
      {notes && <p class="notes">{notes}</p>}
      {whyNot ? (
        <p class="why">Not offered. {whyNot}</p>
      ) : (
        <p class="offered">Offered{when && `, since ${when} holds`}</p>
      )}
    </li>
  );
}

export function Parts({ parts, me }: { parts: PartView[]; me: string }): JSX.Element {
  const [filter, setFilter] = useState('');
  const found = parts.filter(({ name, description, when }) =>
    `${name} ${description} ${when ?? ''}`.toLowerCase().includes(filter.toLowerCase()),
  );
  return (
    <>
      <input
        type="search"
        aria-label="Find a part"
        placeholder={`Find among ${parts.length} parts, as they stand for ${me}`}
        onInput={(event) => setFilter(event.currentTarget.value)}
      />
      {Object.entries(KINDS).map(([kind, title]) => {
        const ofKind = found.filter((part) => part.kind === kind);
        if (ofKind.length === 0) return null;
        return (
          <section key={kind}>
            <h2>{title}</h2>
            <ul>
              {ofKind.map((part) => (
                <PartCard key={part.name} part={part} />
              ))}
            </ul>
          </section>
        );
      })}
      {found.length === 0 && <p class="quiet">{filter ? 'No part matches.' : 'Add an action or a tool, and save.'}</p>}
    </>
  );
}
