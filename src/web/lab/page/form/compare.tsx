import { listed } from '../../../../engine/words.js';
import { isSolving, type NamedRules, without } from '../../../../experiment/lab-settings.js';
import type { Field, Form } from '../../protocol.js';
import { Tick } from '../controls.js';
import { change, changeMore, settings } from '../state.js';
import { RANGE_HELP, Ranges } from './ranges.js';
import { valuesToTry, varying } from './varying.js';

function ruleSetName({ name, rules }: NamedRules, fields: readonly Field[]): string {
  const changes = fields.flatMap((field) =>
    Object.hasOwn(rules, field.name) && rules[field.name] !== field.usual ? `${field.name}=${rules[field.name]}` : [],
  );
  return name || listed(changes) || 'the usual rules';
}

function Baseline({ form }: { form: Form }) {
  const { pinned, rules, name } = settings.value;
  const isPinned = pinned.some((set) => ruleSetName(set, form.rules) === ruleSetName({ name, rules }, form.rules));
  return (
    <div class="way">
      <h3>Before and after</h3>
      {pinned.map((set, at) => (
        <p key={at} class="chip">
          <span>
            <b>{at === 0 ? 'Baseline' : 'Also'}:</b> {ruleSetName(set, form.rules)}
          </span>
          <button
            type="button"
            class="plain"
            name={`unpin.${at}`}
            aria-label={`Unpin ${ruleSetName(set, form.rules)}`}
            onClick={() => change({ pinned: pinned.toSpliced(at, 1), ...(pinned.length === 1 && { name: '' }) })}
          >
            Unpin
          </button>
        </p>
      ))}
      <p class="note">
        {pinned.length === 0
          ? 'Pin the rules as they are, and then change one to see what difference it makes.'
          : isPinned && 'Now change a rule.'}
      </p>
      <button
        type="button"
        name="pin"
        aria-disabled={isPinned}
        onClick={() => isPinned || change({ pinned: [...pinned, { name, rules }], name: '' })}
      >
        {pinned.length === 0 ? 'Pin as the baseline' : 'Pin these rules too'}
      </button>
    </div>
  );
}

function Sweeps({ form }: { form: Form }) {
  const options = varying(form).map((field) => ({ name: field.name, title: field.name, start: valuesToTry(field) }));
  return (
    <Ranges of="sweep" title="A range of values" options={options} menu="Chart a rule…" help={RANGE_HELP}>
      Try many values of a rule at once, and see them in a chart.
    </Ranges>
  );
}

function Rivals({ form }: { form: Form }) {
  const { strategies, more } = settings.value;
  const chosen = strategies.length > 0 ? strategies : [form.strategies[0].name];
  const plain = form.strategies.map(({ name }) => name);
  const tick = (name: string, on: boolean) => {
    const now = on ? [...chosen, name] : chosen.filter((each) => each !== name);
    change({ strategies: now, more: without(more, 'seats', ...(now.length < 2 ? ['roundRobin', 'untilBest'] : [])) });
  };
  return (
    <div class="way">
      <h3>Strategies</h3>
      <p class="note">Tick several for player 1, to see which does best.</p>
      <details open={strategies.length > 1 || undefined}>
        <summary>Choose strategies</summary>
        <div class="ticks">
          {[...new Set([...plain, ...chosen])].map((name) => (
            <Tick key={name} name={`rival.${name}`} on={chosen.includes(name)} onTick={(on) => tick(name, on)}>
              {name}
            </Tick>
          ))}
        </div>
        {chosen.length > 1 && form.players > 1 && (
          <Tick
            name="roundRobin"
            on={more.roundRobin === true}
            onTick={(roundRobin) => changeMore({ roundRobin, untilBest: false })}
          >
            Each plays every other
          </Tick>
        )}
      </details>
    </div>
  );
}

export function Compare({ form }: { form: Form }) {
  const rivals = form.strategies.length > 0 && !isSolving(settings.value.question);
  if ((form.rules.length === 0 && !rivals) || settings.value.question === 'tune') return null;
  return (
    <section aria-labelledby="compare-title">
      <h2 id="compare-title">Compare</h2>
      <div class="ways">
        {form.rules.length > 0 && <Baseline form={form} />}
        {(varying(form).length > 0 || Object.keys(settings.value.sweep).length > 0) && <Sweeps form={form} />}
        {rivals && <Rivals form={form} />}
      </div>
    </section>
  );
}
