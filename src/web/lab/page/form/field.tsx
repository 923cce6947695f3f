import { readFlag, readNumber } from '../../../../engine/rules.js';
import { capitalised } from '../../../../engine/words.js';
import type { Field } from '../../protocol.js';
import { type Described, Menu, Row, Stepper, TextBox } from '../controls.js';

interface Props {
  field: Field;
  /** The control's name. */
  name: string;
  typed: string | undefined;
  /** Without a text, the default is wanted. */
  onType(text?: string): void;
  /** Values that stand in for this one. */
  swept?: string;
}

function Control({ field, name, typed, onType, described }: Props & { described: Described }) {
  const { control, options = [], min = -Infinity, max = Infinity, step } = field;
  const value = typed ?? field.usual;
  if (control === 'switch') {
    return (
      <input
        type="checkbox"
        name={name}
        checked={readFlag(value)}
        onChange={({ currentTarget }) => onType(String(currentTarget.checked))}
        {...described}
      />
    );
  }
  if (control === 'menu')
    return (
      <Menu name={name} value={value} options={options.map((word) => [word, word])} onPick={onType} {...described} />
    );
  if (control === 'text') return <TextBox name={name} value={value} onText={onType} {...described} />;
  const next = (direction: number) => {
    const from = readNumber(value) ?? Number(field.usual);
    const to = Math.min(max, Math.max(min, Number((from + direction * step).toPrecision(12))));
    return to === from ? undefined : String(to);
  };
  return <Stepper name={name} title={field.name} value={value} onText={onType} next={next} {...described} />;
}

/** A rule, or a parameter of a strategy. */
export function FieldRow(props: Props) {
  const { field, typed, onType, swept } = props;
  const { name, about, houseRule, expects, control, usual } = field;
  const changed =
    swept === undefined &&
    typed !== undefined &&
    typed !== usual &&
    (field.fault !== undefined || field.value !== usual);
  const limits =
    control === 'number' ? expects.replace(/^a (whole )?number ?(of )?/, '') : control === 'text' && expects;
  const help = (
    <>
      {[about?.replace(/\.$/, ''), limits && capitalised(limits)].filter(Boolean).map((text) => `${text}. `)}
      {houseRule && (
        <details>
          <summary>House rule</summary>
          {houseRule}
        </details>
      )}
      {changed && (
        <p class="was">
          <span class="tag">changed</span>{' '}
          <button type="button" class="plain" aria-label={`Back to ${usual} for ${name}`} onClick={() => onType()}>
            Back to {usual}
          </button>
        </p>
      )}
    </>
  );
  return (
    <Row
      label={name}
      help={help}
      fault={swept === undefined ? field.fault : undefined}
      marked={changed || swept !== undefined}
    >
      {(described) =>
        swept === undefined ? <Control {...props} described={described} /> : <output id={described.id}>{swept}</output>
      }
    </Row>
  );
}
