import type { ComponentChildren } from 'preact';
import { grouped } from '../../../../engine/words.js';
import { without } from '../../../../experiment/lab-settings.js';
import { plannedGames } from '../asking.js';
import { Row, TextBox, Tick } from '../controls.js';
import { change, changeMore, settings } from '../state.js';
import { faultAbout } from './faults.js';

/** The keys of an experiment that have a control, or need none. */
const SHOWN = [
  'name',
  'description',
  'n',
  'seed',
  'maxSteps',
  'maximize',
  'minimize',
  'swapSeats',
  'roundRobin',
  'actions',
  'budget',
  'exact',
];

export const newSeed = (): string => String(crypto.getRandomValues(new Uint32Array(1))[0] % 1e8);

const textOf = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

export function Sampling({ decides }: { decides: boolean }) {
  const { more, question } = settings.value;
  const tunes = question === 'tune';
  const box = (key: string, label: string, help: ComponentChildren, placeholder?: string) => (
    <Row label={label} help={help} fault={faultAbout(key)}>
      {(described) => (
        <TextBox
          name={key}
          value={textOf(more[key])}
          placeholder={placeholder}
          // Without a seed one would be drawn, and no link could repeat the games.
          onText={(text) => (key === 'seed' ? change({ more: { ...more, seed: text } }) : changeMore({ [key]: text }))}
          {...described}
        />
      )}
    </Row>
  );
  const reseed = (
    <>
      The same seed gives the same dice.{' '}
      <button type="button" class="plain" onClick={() => changeMore({ seed: newSeed() })}>
        Use other dice
      </button>
    </>
  );
  return (
    <section aria-labelledby="sampling-title">
      <h2 id="sampling-title">Simulation</h2>
      {tunes && box('budget', 'Budget', 'The most games that the search may play, or rule sets with exact odds.')}
      {question === 'run' &&
        box(
          'n',
          'Games',
          'For each thing compared. More are slower, and surer.',
          plannedGames.value ? grouped(plannedGames.value) : '',
        )}
      {box('seed', 'Seed', reseed)}
      {box('maxSteps', 'Step limit', 'A game that goes on longer counts as unfinished.', '10,000')}
      {decides && question === 'run' && (
        <Tick name="actions" on={more.actions === true} onTick={(actions) => changeMore({ actions })}>
          Count how often each action is taken, and how those games go
        </Tick>
      )}
      {Object.entries(without(more, ...SHOWN)).map(([key, value]) => (
        <p key={key} class="chip">
          <span>
            <b>{key}:</b> {textOf(value)}
          </span>
          <button type="button" class="plain" aria-label={`Remove ${key}`} onClick={() => changeMore({ [key]: '' })}>
            Remove
          </button>
        </p>
      ))}
    </section>
  );
}
