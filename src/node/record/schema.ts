import { z } from 'zod';
import { recordShape } from '../../experiment/resolved.js';
import { NUMBER_KEY } from '../../sim/tally/parts/part.js';
import { tallyShape } from '../../sim/tally/tally.js';
import { raceStates } from './race-schema.js';
import { tuneFields } from './tune-schema.js';

export const count = z.int().nonnegative();

export const ruleValues = z.record(z.string(), z.union([z.number(), z.string(), z.boolean(), z.array(z.number())]));
export const tallySchema = z.object(tallyShape(z));

const plainSpecSchema = z.object({
  label: z.string(),
  name: z.string().optional(),
  source: z.string().optional(),
  mix: z.array(z.tuple([z.string(), z.number().nonnegative()])).optional(),
  params: ruleValues.optional(),
  prepared: z.string().optional(),
  ban: z.array(z.string()).optional(),
});
export const strategySpecSchema = plainSpecSchema.extend({
  rollouts: plainSpecSchema.optional(),
  aim: z.object({ measure: z.string(), direction: z.enum(['maximize', 'minimize']) }).optional(),
});

const setting = { rules: ruleValues, variant: z.string().nullable(), swept: ruleValues };
const identity = { ...setting, strategies: z.array(z.string()) };
const hashedFile = { path: z.string(), sha256: z.string() };

const bounds = { low: z.number(), high: z.number() };
const meeting = z.object({ strategy: z.string(), against: z.string(), games: count, share: z.number(), ...bounds });

const common = {
  stream: count,
  game: z.string(),
  facts: z.object({
    name: z.string(),
    title: z.string(),
    unit: z.string(),
    rules: z.record(z.string(), z.object({})),
    metrics: z.record(z.string(), z.object({})),
  }),
  experiment: z.object(recordShape(z)),
  warnings: z.array(z.string()),
  versions: z.object({ dicesim: z.string() }),
  timing: z.object({ seconds: z.number(), workers: count }),
  base: z.string().nullable(),
  files: z.array(z.object({ id: z.string(), ...hashedFile, imports: z.array(z.object(hashedFile)) })),
  plan: z.object({
    game: z.string(),
    strategies: z.array(strategySpecSchema),
    lineups: z.array(z.array(count)),
    prepared: z.object({}),
    pending: z.array(z.object({ ...setting, players: count, lineup: z.array(count) })).optional(),
    warnings: z.array(z.string()),
  }),
  gameRowBytes: z.array(count).nullable(),
  gameRowChecksums: z.array(z.int()).optional(),
  checksums: z.array(z.record(z.string(), count)).optional(),
};
const cells = z.array(z.unknown()).min(1);

const runCell = tallySchema.extend({
  ...identity,
  stoppedBy: z.enum(['n', 'precision', 'unfinished', 'interrupt', 'dropped', 'best', 'undecided']),
  checkpoints: z.array(z.tuple([count, count])),
});

const exactCell = z.object({
  ...identity,
  winRate: z.object({ value: z.number() }),
  share: z.object({ value: z.number() }),
  winChances: z.array(z.number()).min(1),
  neverEnds: z.number(),
  lengthChances: z.record(z.string().regex(NUMBER_KEY), z.number()),
});

const recordSchema = z.discriminatedUnion('kind', [
  z.object({ ...common, kind: z.literal('run'), seed: z.string(), cells, work: raceStates.optional() }),
  z.object({ ...common, kind: z.enum(['exact', 'solve']), cells }),
  z.object({
    ...common,
    kind: z.literal('skill'),
    seed: z.string(),
    games: count,
    rules: ruleValues,
    players: count,
    maxStates: count,
    ladder: z.array(z.object({ strategy: z.string(), share: z.number().nullable() })),
    thought: z.array(meeting.extend({ budget: count })),
    overRandom: meeting.nullable(),
    luck: z.object(bounds).extend({ value: z.number() }).nullable(),
  }),
  z.object({ ...common, kind: z.literal('tune'), ...tuneFields(ruleValues) }),
]);

const described = ({ path, message }: z.core.$ZodIssue, ...within: (string | number)[]): string =>
  `${[...within, ...path].join('.')} (${message})`;

/** Checks the fields that the commands rely on. Others pass unchecked, so that a later release may add to a format. */
export function flawIn(record: unknown): string | undefined {
  const { data, error } = recordSchema.safeParse(record);
  if (error !== undefined) return described(error.issues[0]);
  if (!('cells' in data)) return undefined;
  // One by one, since a check makes a copy, and a record may fill most of the memory.
  for (const [index, cell] of data.cells.entries()) {
    const issue = (data.kind === 'run' ? runCell : exactCell).safeParse(cell).error?.issues[0];
    if (issue !== undefined) return described(issue, 'cells', index);
  }
  return undefined;
}
