import type { TallyPart } from './part.js';

/** Whole numbers in decimal text, since they outgrow doubles and JSON has nothing else. */
export interface MetricSums {
  name: string;
  /** From 1, or null for a metric of the whole game. */
  player: number | null;
  sum: string;
  sumOfSquares: string;
}

const addText = (a: string | undefined, b: string): string => (a === undefined ? b : String(BigInt(a) + BigInt(b)));

export const metrics: TallyPart<{ metrics: MetricSums[] }> = {
  empty: () => ({ metrics: [] }),
  add(total, more) {
    for (const [index, { name, player, sum, sumOfSquares }] of more.metrics.entries()) {
      const known: MetricSums | undefined = total.metrics[index];
      const sums = { sum: addText(known?.sum, sum), sumOfSquares: addText(known?.sumOfSquares, sumOfSquares) };
      total.metrics[index] = { name, player, ...sums };
    }
  },
  schema(z, count) {
    const whole = z.string().regex(/^-?\d+$/);
    return {
      metrics: z.array(z.object({ name: z.string(), player: count.nullable(), sum: whole, sumOfSquares: whole })),
    };
  },
  bare: (cell) => ({
    metrics: cell.metrics.map(({ name, player, sum, sumOfSquares }) => ({ name, player, sum, sumOfSquares })),
  }),
};
