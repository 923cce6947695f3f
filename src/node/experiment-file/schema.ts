import { z } from 'zod';
import { settingList } from '../../experiment/resolved.js';

const scalar = z.union([z.string(), z.number(), z.boolean()], 'must be a single value');
const name = z.union([z.string(), z.number()], 'must be a single name');
const amount = z.union([z.number(), z.string()], 'must be a number');
const ruleValue = z.union([scalar, z.array(amount)], 'must be a value or a list of numbers');
const rules = z.record(z.string(), ruleValue, 'must be a map of rule: value');
const sweptValues = z.union([scalar, z.array(ruleValue)], 'must be a list of values or a range');
const mix = z.strictObject({
  name: name.describe('What to call this strategy'),
  mix: z.record(z.string(), amount, 'must be a map of action: weight').describe('Actions with their weights'),
});
const strategy = z.union([name, z.array(amount), mix], 'must be a name, an action, a file or { name, mix }');

const FORMS = {
  text: name,
  name,
  amount,
  rules,
  switch: z.boolean('must be true or false'),
  sweep: z.record(z.string(), sweptValues, 'must be a map of rule: values'),
  variants: z.record(z.string(), rules.nullable(), 'must be a map of name: rules'),
  strategies: z.union([z.array(strategy), strategy], 'must be a list of names, actions, files or { name, mix }'),
};

const seats = z.union(
  [z.array(z.union([strategy, z.array(strategy)], 'must be a strategy or a list of them')), name],
  'must be a strategy for each player, or a list of such line-ups',
);

const keys = settingList.map(({ key, file, about }) => {
  const form = key === 'seats' ? seats : typeof file === 'string' ? FORMS[file] : file(z);
  return [key, (key === 'game' ? form : form.optional()).describe(about)] as const;
});

/** An experiment file once its keys are spelled as here. The JSON Schema for editors is made from this. */
export const fileSchema = z
  .strictObject({ $schema: z.string().optional(), ...Object.fromEntries(keys) })
  .meta({ title: 'dicesim experiment' });
