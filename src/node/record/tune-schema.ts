import { type ZodType, z } from 'zod';

const count = z.int().nonnegative();
const estimate = z.object({ value: z.number(), low: z.number(), high: z.number() });
const estimates = z.record(z.string(), estimate);

/** What the record of `sim tune` holds beside the fields of every record. */
export function tuneFields(ruleValues: ZodType) {
  const candidate = z.object({
    rules: ruleValues,
    varied: ruleValues,
    changes: z.array(z.string()),
    verdicts: z.record(z.string(), z.string()),
    measures: estimates,
    strategies: z.array(z.string()),
    warnings: z.array(z.string()),
  });
  const request = z.object({ varied: ruleValues, first: count, count });
  const reading = z.object({ figures: z.array(estimate), games: count, unfinished: count });
  const skip = z.object({ why: z.enum(['refused', 'endless', 'unmeasured', 'unsolved']), message: z.string() });
  return {
    seed: z.string(),
    games: count,
    measures: z.array(z.string()).min(1),
    rules: ruleValues,
    candidates: z.array(candidate),
    present: candidate.nullable(),
    effects: z.array(z.object({ rule: z.string(), measures: estimates })),
    rangeEnds: z.array(z.object({ rule: z.string() })),
    search: z.object({
      size: z.number(),
      tried: count,
      skipped: z.array(skip.extend({ count, example: ruleValues })),
      leading: ruleValues.optional(),
    }),
    tried: z.array(z.object({ varied: ruleValues, games: count, measures: z.record(z.string(), z.number()) })),
    run: z.array(z.string()).nullable(),
    work: z.array(z.tuple([request, reading.or(skip.extend({ games: count }))])).optional(),
  };
}
