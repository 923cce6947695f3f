import { z } from 'zod';

const scalar = z.union([z.string(), z.number(), z.boolean()], 'must be a single value');
const name = z.union([z.string(), z.number()], 'must be a single name');
const amount = z.union([z.number(), z.string()], 'must be a number');
const ruleValue = z.union([scalar, z.array(amount)], 'must be a value or a list of numbers');
const settings = z.record(z.string(), ruleValue, 'must be a map of rule: value');
const yesOrNo = z.boolean('must be true or false');

const mix = z.strictObject({
  name: name.describe('What to call this strategy'),
  mix: z.record(z.string(), amount, 'must be a map of action: weight').describe('Actions with their weights'),
});
const strategy = z.union([name, z.array(amount), mix], 'must be a name, an action, a file or { name, mix }');
const strategies = z.union([z.array(strategy), strategy], 'must be a list of names, actions, files or { name, mix }');

/** An experiment file once its keys are spelled as here. The JSON Schema for editors is made from this. */
export const fileSchema = z
  .strictObject({
    $schema: z.string().optional(),
    name: name.optional().describe('Names the report and the run folder'),
    description: name.optional().describe('The question that the experiment asks'),
    game: z
      .string('must be the name of a game or the path of its file')
      .describe('goal, battle, mud, or the path of a game file from this file'),
    preset: name.optional().describe('A named set of rules'),
    rules: settings.optional().describe('Rules that differ from the defaults'),
    sweep: z
      .record(
        z.string(),
        z.union([scalar, z.array(ruleValue)], 'must be a list of values or a range'),
        'must be a map of rule: values',
      )
      .optional()
      .describe('One cell for each value of a rule or of strategy.<parameter>: a list, or a range such as 5..9'),
    variants: z
      .record(z.string(), settings.nullable(), 'must be a map of name: rules')
      .optional()
      .describe('Named rule sets, each of which may name a preset. The first is the baseline'),
    strategies: strategies.optional().describe('Player 1: names, actions, files, "every" or { name, mix }'),
    opponents: strategies.optional().describe('Every other player'),
    roundRobin: yesOrNo.optional().describe('Every strategy meets every other'),
    swapSeats: yesOrNo.optional().describe('Players rotate through the seats, game by game'),
    n: amount.optional().describe('Games a cell, such as 1e6 or 10k; with precision, the ceiling'),
    precision: amount.optional().describe('Stop a cell once its win rate is within this much, such as 0.1%'),
    confidence: amount.optional().describe('Level of the intervals, such as 99%'),
    seed: name.optional().describe('Text, as typed. The same seed gives the same games'),
    rng: z.string('must be xoshiro or alea').optional().describe('xoshiro or alea'),
    maxSteps: amount.optional().describe('Steps after which a game is unfinished'),
  })
  .meta({ title: 'dicesim experiment' });
