import { isRate, metricIn } from '../../../../engine/objective.js';
import { capitalised } from '../../../../engine/words.js';
import type { Texts } from '../../../../experiment/lab-settings.js';
import type { Form } from '../../protocol.js';
import { form as shownForm } from '../asking.js';
import { Tick } from '../controls.js';
import { change, changeMore, settings } from '../state.js';
import { RANGE_HELP, Ranges } from './ranges.js';
import { joined, partsOf } from './strategy-picker.js';
import { valuesToTry, varying } from './varying.js';

const WIDER_THAN_A_SWEEP = 6;

function usualTarget(measure: string, { players }: Form): string {
  if (measure === 'win' || measure === 'share') return `${Math.round(100 / Math.max(2, players))}%`;
  return isRate(measure) ? '..2%' : '5';
}

export function Tuning({ form }: { form: Form }) {
  const rules = varying(form).map((field) => ({
    name: field.name,
    title: field.name,
    start: valuesToTry(field, WIDER_THAN_A_SWEEP),
  }));
  const targets = form.measures.map(({ name, title }) => ({
    name,
    title: metricIn(name) ?? capitalised(title),
    start: usualTarget(name, form),
  }));
  if (form.measuresActions)
    targets.push({ name: 'leastUse', title: 'Least used option, in best play', start: '0.3..' });
  return (
    <>
      <div class="ways">
        <Ranges
          of="target"
          title="What do you want?"
          options={targets}
          menu="Add a target…"
          help="One value, or a range such as 68%..72% or 4..6."
        >
          Say what the game should be like. Rates are player 1’s.
        </Ranges>
        <Ranges of="vary" title="Which rules may change?" options={rules} menu="Add a rule…" help={RANGE_HELP}>
          The search tries their values, and shows the rules that hit your targets.
        </Ranges>
      </div>
      <Tick name="exact" on={settings.value.more.exact === true} onTick={(exact) => changeMore({ exact, budget: '' })}>
        Go by exact odds, in a game that is small enough
      </Tick>
    </>
  );
}

function adopt(values: Texts): void {
  const { rules, strategies, others } = settings.value;
  const on = (side: string) =>
    Object.fromEntries(
      Object.entries(values).flatMap(([name, value]) =>
        name.startsWith(side) ? [[name.slice(side.length), value]] : [],
      ),
    );
  const withParams = (chosen: string[], params: Texts) =>
    Object.keys(params).length === 0
      ? chosen
      : (chosen.length > 0 ? chosen : [shownForm.value?.strategies[0].name ?? ''])
          .map(partsOf)
          .map(([name, own]) => joined(name, { ...own, ...params }));
  change({
    question: 'run',
    name: '',
    rules: { ...rules, ...Object.fromEntries(Object.entries(values).filter(([name]) => !name.includes('.'))) },
    sweep: {},
    strategies: withParams(strategies.slice(0, 1), on('strategy.')),
    others: withParams(others, on('opponent.')),
  });
}

export function Offers({ offers }: { offers: readonly Texts[] }) {
  if (offers.length === 0) return null;
  return (
    <p class="links">
      <span class="note">Put in the form:</span>
      {offers.map((values, at) => (
        <button key={at} type="button" name={`offer.${at}`} onClick={() => adopt(values)}>
          {Object.entries(values)
            .map(([name, value]) => `${name}=${value}`)
            .join(', ')}
        </button>
      ))}
    </p>
  );
}
