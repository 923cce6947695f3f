/** What can be tried over a range of values, and a range to start from. */
import { isSolving } from '../../../../experiment/lab-settings.js';
import type { Field, Form } from '../../protocol.js';
import { settings } from '../state.js';
import { diceAround } from './dice-around.js';
import { partsOf } from './strategy-picker.js';

/** The rules, and the parameters of player 1's strategies. */
export function varying(form: Form): Field[] {
  const { strategies, question } = settings.value;
  const names = strategies.length > 0 ? strategies.map((each) => partsOf(each)[0]) : [form.strategies[0]?.name];
  const params = form.strategies.flatMap(({ name, params: own }) =>
    names.includes(name) && !isSolving(question) ? own : [],
  );
  const named = new Map(params.map((field) => [field.name, { ...field, name: `strategy.${field.name}` }]));
  return [...form.rules, ...named.values()];
}

/** For a number, `reach` round steps to either side of its value. */
export function valuesToTry(
  { control, options = [], value, min = -Infinity, max = Infinity, step, isDice }: Field,
  reach = 3,
): string {
  if (isDice) return diceAround(value);
  if (control !== 'number') return control === 'menu' ? options.join(',') : control === 'switch' ? 'false,true' : value;
  const middle = Number(value);
  const strides = [1, 2, 5, 10, 20, 50].map((times) => times * 10 ** Math.floor(Math.log10(Math.abs(middle) || 1) - 1));
  const stride = Math.max(step, strides.findLast((each) => each <= Math.abs(middle) / 8) ?? step);
  const stepsTo = (limit: number) => Math.min(reach, Math.floor(Math.abs(limit - middle) / stride + 1e-9));
  const at = (steps: number) => Number((middle + steps * stride).toPrecision(12));
  return `${at(-stepsTo(min))}..${at(stepsTo(max))}${stride === 1 ? '' : `:${stride}`}`;
}
