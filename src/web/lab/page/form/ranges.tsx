import type { ComponentChildren } from 'preact';
import { without } from '../../../../experiment/lab-settings.js';
import { Menu, Row, TextBox } from '../controls.js';
import { change, settings } from '../state.js';
import { faultAbout } from './faults.js';

export const RANGE_HELP = 'Such as 5..9, or 10..50:10 in tens, or a,b,c.';

interface Props {
  of: 'sweep' | 'vary' | 'target';
  title: string;
  /** Each with the text that it starts from. */
  options: { name: string; title: string; start: string }[];
  menu: string;
  help: string;
  /** What to do, while the list is empty. */
  children: ComponentChildren;
}

/** A list of names, each with a range, and a menu that adds to it. */
export function Ranges({ of, title, options, menu, help, children }: Props) {
  const texts = settings.value[of];
  const left = options.filter(({ name }) => !Object.hasOwn(texts, name));
  const set = (name: string, text: string) => change({ [of]: { ...settings.value[of], [name]: text } });
  return (
    <div class="way">
      <h3>{title}</h3>
      {Object.keys(texts).length === 0 && <p class="note">{children}</p>}
      {Object.entries(texts).map(([name, text]) => (
        <Row
          key={name}
          wide
          label={options.find((each) => each.name === name)?.title ?? name}
          fault={faultAbout(`${of}.${name}`)}
          help={
            <>
              {help}{' '}
              <button
                type="button"
                class="plain"
                aria-label={`Remove ${name}`}
                onClick={() => change({ [of]: without(texts, name) })}
              >
                Remove
              </button>
            </>
          }
        >
          {(described) => (
            <TextBox name={`${of}.${name}`} value={text} onText={(typed) => set(name, typed)} {...described} />
          )}
        </Row>
      ))}
      {left.length > 0 && (
        <Menu
          name={of}
          aria-label={menu}
          value=""
          options={[['', menu], ...left.map((each) => [each.name, each.title] as const)]}
          onPick={(picked) => set(picked, left.find(({ name }) => name === picked)?.start ?? '')}
        />
      )}
    </div>
  );
}
