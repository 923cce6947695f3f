import { type Texts, without } from '../../../../experiment/lab-settings.js';
import type { Form } from '../../protocol.js';
import { Menu, Row, TextBox } from '../controls.js';
import { FieldRow } from './field.js';

/** The menu's value for a strategy that is one action. No name has a space at its start. */
const ALWAYS = ' always';

/** `hold:at=20` as its name and its parameters. */
export function partsOf(strategy: string): [string, Texts] {
  const [, name, params = ''] = /^(.*?)(?::([^:=]+=.*))?$/s.exec(strategy) ?? [];
  const pairs = params.split(/,(?=[^,=]*=)/).filter(Boolean);
  return [name, Object.fromEntries(pairs.map((pair) => pair.split(/=(.*)/s)))];
}

export function joined(name: string, params: Texts): string {
  const pairs = Object.entries(params).map(([key, text]) => `${key}=${text}`);
  return pairs.length === 0 ? name : `${name}:${pairs}`;
}

interface Props {
  form: Form;
  label: string;
  name: string;
  value: string;
  onPick(strategy: string): void;
  fault?: string;
  /** Choices that are no strategy, each with what it means. They come first. */
  extras?: [value: string, title: string, about?: string][];
  /** Parameters that are swept, with their values. */
  swept?: Texts;
}

export function StrategyPicker({ form, label, name, value, onPick, fault, extras = [], swept = {} }: Props) {
  const [called, params] = partsOf(value);
  const strategy = form.strategies.find((each) => each.name === called);
  const extra = extras.find(([each]) => each === value);
  const isAction = strategy === undefined && extra === undefined;
  const options: [string, string][] = [
    ...extras.map(([each, title]): [string, string] => [each, title]),
    ...form.strategies.map((each): [string, string] => [each.name, each.name]),
    [ALWAYS, `one fixed ${form.actionName}…`],
  ];
  return (
    <div class="seat">
      <Row label={label} help={extra?.[2] ?? strategy?.about} fault={isAction ? undefined : fault}>
        {(described) => (
          <Menu
            name={name}
            value={isAction ? ALWAYS : (extra?.[0] ?? called)}
            options={options}
            onPick={(picked) => onPick(picked === ALWAYS ? form.sampleAction : picked)}
            {...described}
          />
        )}
      </Row>
      {isAction && (
        <Row label="Always" fault={fault}>
          {(described) => <TextBox name={`${name}.action`} value={value} onText={onPick} {...described} />}
        </Row>
      )}
      {strategy?.params.map((field) => (
        <FieldRow
          key={field.name}
          field={{ ...field, value: params[field.name] ?? field.usual }}
          name={`${name}.${field.name}`}
          typed={params[field.name]}
          swept={swept[field.name]}
          onType={(text) =>
            onPick(joined(called, text === undefined ? without(params, field.name) : { ...params, [field.name]: text }))
          }
        />
      ))}
    </div>
  );
}
