/** Buttons for the legal actions or, where there are too many, a control that fits them. */
import { useState } from 'preact/hooks';
import { capitalised } from '../../../../engine/words.js';
import type { Control } from '../../protocol.js';
import { Row, Stepper, TextBox } from '../controls.js';
import { move } from './table.js';

const MOST_WITHOUT_A_FILTER = 40;
const MOST_BUTTONS = 120;

type Of<Kind> = Extract<Control, { kind: Kind }>;

function Buttons({ actions }: Of<'buttons'>) {
  const [filter, setFilter] = useState('');
  const wanted = actions.length > MOST_WITHOUT_A_FILTER ? filter.trim().toLowerCase() : '';
  const found = [...actions.keys()].filter((index) => actions[index].toLowerCase().includes(wanted));
  return (
    <>
      {actions.length > MOST_WITHOUT_A_FILTER && (
        <Row label="Find a move">
          {(described) => <TextBox name="filter" value={filter} onText={setFilter} {...described} />}
        </Row>
      )}
      <p class="links moves">
        {found.slice(0, MOST_BUTTONS).map((index, place) => (
          <button key={place} type="button" onClick={() => move({ index })}>
            {actions[index]}
          </button>
        ))}
      </p>
      {found.length > MOST_BUTTONS && (
        <p class="note">And {found.length - MOST_BUTTONS} more. Type part of one to find it.</p>
      )}
      {found.length === 0 && <p class="note">No legal move has that in it.</p>}
    </>
  );
}

const submitting = (act: () => void) => (event: Event) => {
  event.preventDefault();
  act();
};

function Amounts({ names, most, total }: Of<'amounts'>) {
  const [texts, setTexts] = useState(names.map(() => '0'));
  const amounts = texts.map(Number);
  const left = total === undefined ? undefined : total - amounts.reduce((sum, amount) => sum + amount, 0);
  const next = (at: number) => (direction: number) => {
    const to = (amounts[at] || 0) + direction;
    return to < 0 || to > most[at] || (direction > 0 && left !== undefined && left <= 0) ? undefined : String(to);
  };
  const note = Number.isNaN(left)
    ? 'Each must be a number.'
    : left && (left > 0 ? `${left} left to place.` : `${-left} too many.`);
  return (
    <form class="amounts" onSubmit={submitting(() => note || move({ amounts }))}>
      {names.map((name, at) => (
        <Row key={name} wide label={capitalised(name)}>
          {(described) => (
            <Stepper
              name={`amount.${at}`}
              title={name}
              value={texts[at]}
              onText={(text) => setTexts((now) => now.with(at, text))}
              next={next(at)}
              {...described}
            />
          )}
        </Row>
      ))}
      <p class="links moves">
        <button type="submit" aria-disabled={Boolean(note)}>
          Play this
        </button>
        <span role="status">{note || ''}</span>
      </p>
    </form>
  );
}

function Typed({ prompt }: Of<'typed'>) {
  const [text, setText] = useState('');
  return (
    <form onSubmit={submitting(() => move({ text }))}>
      <Row wide label={capitalised(prompt)}>
        {(described) => <TextBox name="move" value={text} onText={setText} {...described} />}
      </Row>
      <p class="links moves">
        <button type="submit">Play this</button>
      </p>
    </form>
  );
}

export function MoveControl({ control }: { control: Control }) {
  if (control.kind === 'buttons') return <Buttons {...control} />;
  return control.kind === 'amounts' ? <Amounts {...control} /> : <Typed {...control} />;
}
