/** Past this, a series is left to the sweeps, since its sum would magnify rounding. */
const SLOWEST = 0.99;

/**
 * What circles in a component soon shrinks by one factor with each sweep, and then all the sweeps to come can be summed.
 * Returns that factor, if the first `size` of `latest` are that many times `before`, but for `slack` in the sum.
 */
export function commonRatio(
  latest: Float64Array,
  before: Float64Array,
  size: number,
  slack: number,
): number | undefined {
  let [now, then] = [0, 0];
  for (let at = 0; at < size; at++) {
    now += Math.abs(latest[at]);
    then += Math.abs(before[at]);
  }
  const ratio = now / then;
  if (!(ratio < SLOWEST)) return undefined;
  let mismatch = 0;
  for (let at = 0; at < size; at++) mismatch += Math.abs(latest[at] - ratio * before[at]);
  return mismatch <= slack * (1 - ratio) ? ratio : undefined;
}
