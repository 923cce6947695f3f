/** All that passes between a run and its workers. It is JSON, and holds hashes of code but never code. */
import { z } from 'zod';
import { limits } from '../../engine/limits.js';
import { sha256 } from '../../engine/portable.js';
import { taskShape } from '../../experiment/resolved.js';
import type { Task, TaskResult } from '../../sim/task.js';
import { count, ruleValues, strategySpecSchema, tallySchema } from '../record/schema.js';

/** How often a run renews its lease, and a worker says that it is there. */
export const BEAT_MS = 1000;

/** The manifest and the greeting are read across versions, to tell of a mismatch, so their fields must stay. */
export const manifestSchema = z.object({
  stream: count,
  version: z.string(),
  game: z.string(),
  /** Each with its inputs: the file itself, then what it imports. */
  files: z.array(
    z.object({ id: z.string(), inputs: z.array(z.object({ name: z.string(), sha256: z.string() })).min(1) }),
  ),
});
export type Manifest = z.infer<typeof manifestSchema>;

const gameCount = count.min(1).max(limits.gamesPerCell);
const chunkSchema = z.strictObject({
  cell: count.max(limits.cells),
  rules: ruleValues,
  players: count.max(limits.players),
  strategies: z.array(strategySpecSchema.strict()).max(limits.players),
  first: gameCount,
  // The game loop counts in 32 bits.
  count: count.min(1).max(2 ** 31 - 1),
});

/** A task, with the hash of each solved strategy in place of its data, which is sent only once. */
export type JobData = Omit<Task, 'prepared'> & { prepared: Record<string, string> };
export const jobSchema: z.ZodType<JobData> = z.strictObject({
  stream: count,
  game: z.string(),
  measure: z.string().optional(),
  ...taskShape(z),
  maxSteps: count.min(1).max(limits.stepsPerGame),
  rowPlayers: count.max(limits.players),
  brief: z.boolean().optional(),
  gamesPerCell: count,
  prepared: z.record(z.string(), z.string()),
  chunks: z.array(chunkSchema).min(1),
});

export const resultSchema: z.ZodType<TaskResult> = z.object({
  played: z.array(z.object({ tally: tallySchema, rows: z.string() })),
  milliseconds: z.number().nonnegative(),
  warnings: z.array(z.string()).optional(),
  failure: z
    .object({
      kind: z.enum(['input', 'fault', 'unrepeatable']),
      message: z.string(),
      cell: count.optional(),
      game: count.optional(),
    })
    .optional(),
});

const worker = z.object({ id: z.string(), name: z.string() });
export type WorkerIdentity = z.infer<typeof worker>;

export const messageSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('here'), worker, threads: count.max(limits.workers), refusal: z.string().optional() }),
  z.object({ kind: z.literal('gone'), worker }),
  z.object({ kind: z.literal('played'), worker, task: z.string(), digest: z.string(), result: z.unknown() }),
  z.object({ kind: z.literal('failed'), worker, task: z.string(), reason: z.string() }),
]);
export type Message = z.infer<typeof messageSchema>;

/** A worker returns this with its result, which shows that it played the job as it was sent. */
export const digestOf = (job: JobData): string => sha256(JSON.stringify(job));

/** Undefined for text that is not JSON of this shape. */
export function readJson<T>(schema: z.ZodType<T>, text: string): T | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export function whyNotShaped(schema: z.ZodType, value: unknown): string | undefined {
  const issue = schema.safeParse(value).error?.issues[0];
  return issue && [issue.path.join('.'), issue.message].filter(Boolean).join(': ');
}
