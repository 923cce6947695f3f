import { keyOf } from '../../../../engine/plain-data.js';
import { type Texts, without } from '../../../../experiment/lab-settings.js';
import type { Form } from '../../protocol.js';
import { change, settings, tab } from '../state.js';
import { FieldRow } from './field.js';

/** Changed rules are no longer those that an experiment gave a name to. */
const setRules = (rules: Texts) => change({ rules, name: '' });

export function Rules({ form }: { form: Form }) {
  const { rules, question } = settings.value;
  const sweep = question === 'tune' || tab.value === 'play' ? {} : settings.value.sweep;
  const own = (texts: Texts, name: string) => (Object.hasOwn(texts, name) ? texts[name] : undefined);
  const effective = (texts: Texts) => keyOf(form.rules.map(({ name, usual }) => own(texts, name) ?? usual));
  return (
    <section aria-labelledby="rules-title">
      <div class="masthead">
        <h2 id="rules-title">Rules</h2>
        {form.rules.length === 0 ? (
          <p class="note">This game declares no rules to change here. Its code can still be edited.</p>
        ) : (
          <p class="links">
            {[{ name: 'Usual rules', rules: {} }, ...form.presets].map((preset, at) => (
              <button
                key={at}
                type="button"
                name={`preset.${preset.name}`}
                aria-pressed={effective(preset.rules) === effective(rules)}
                onClick={() => setRules(preset.rules)}
              >
                {preset.name}
              </button>
            ))}
          </p>
        )}
      </div>
      {form.rules.map((field) => (
        <FieldRow
          key={field.name}
          field={field}
          name={`set.${field.name}`}
          typed={own(rules, field.name)}
          swept={own(sweep, field.name)}
          onType={(text) => {
            const now = settings.value.rules;
            setRules(text === undefined ? without(now, field.name) : { ...now, [field.name]: text });
          }}
        />
      ))}
    </section>
  );
}
