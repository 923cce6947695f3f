export const pairsAmong = (count: number): number => (count * (count - 1)) / 2;

/** Holm's step-down adjustment, in the order given. Tests of the `family` that were not made count as p = 1. */
export function holm(pValues: readonly number[], family = pValues.length): number[] {
  const adjusted: number[] = new Array(pValues.length);
  let floor = 0;
  const order = pValues.map((_, index) => index).sort((a, b) => pValues[a] - pValues[b]);
  order.forEach((index, rank) => {
    floor = Math.max(floor, Math.min(1, pValues[index] * (family - rank)));
    adjusted[index] = floor;
  });
  return adjusted;
}
