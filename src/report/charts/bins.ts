/** Bars of equal width mislead unless each has room for equally many of the values that occur. */

type Weights = readonly (readonly [value: number, weight: number])[];

/** A few strays, such as scores with a rare bonus, do not spoil the step of all the others. */
const USUAL = 0.98;

/** The greatest common divisor, of fractions too where `noise` allows for their rounding. */
export function commonStep(a: number, b: number, noise = 0): number {
  return b <= noise ? a : commonStep(b, Math.abs(a - b * Math.round(a / b)), noise);
}

/** 1, 2 or 5 times a power of ten. */
function roundedUp(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/** The largest step that leads from the likeliest value to all the usual ones; 0 if there is none. */
function stepOf(weights: Weights, span: number): { origin: number; step: number } {
  const likeliest = weights.toSorted((a, b) => b[1] - a[1]);
  const [[origin]] = likeliest;
  const total = weights.reduce((sum, [, weight]) => sum + weight, 0);
  let [step, covered] = [0, 0];
  for (const [value, weight] of likeliest) {
    // With few values, each gets a bar of its own.
    if (step > 0 && covered >= USUAL * total && span / step > 20) break;
    step = commonStep(Math.abs(value - origin), step, span * 1e-9);
    covered += weight;
  }
  return { origin, step: step > span * 1e-6 ? Number(step.toPrecision(10)) : 0 };
}

export interface Bins {
  width: number;
  indexOf(value: number): number;
  /** Where a bin starts. Values stand half a step inside. */
  edgeOf(index: number): number;
}

/** About `most` bins at most, for values in ascending order. A bin is a multiple of `unit`, where one is given. */
export function binsFor(weights: Weights, most: number, unit = 0): Bins {
  const span = weights[weights.length - 1][0] - weights[0][0];
  const { origin, step } = span > 0 ? stepOf(weights, span) : { origin: weights[0][0], step: 1 };
  const least = unit || step;
  const width = least > 0 ? least * roundedUp(Math.max(1, span / most / least)) : roundedUp(span / most);
  const start = step > 0 ? origin - step * Math.floor(origin / step + 1e-9) - step / 2 : 0;
  return { width, indexOf: (value) => Math.floor((value - start) / width), edgeOf: (index) => start + index * width };
}
