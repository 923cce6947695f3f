import cephes from 'cephes';
import { probit } from 'simple-statistics';

await cephes.compiled;

/** From here on, a series about the normal quantile is good to nine digits. cephes cuts degrees to 32 bits. */
const NEARLY_NORMAL = 500;
/** Past this, cephes loses more digits in a t tail than the normal tail is off by. */
const AS_NORMAL = 1e7;
/** cephes throws on underflow, far below any p-value that matters. */
const FAR_OUT = 37;

const normalQuantiles = new Map<number, number>();
const tQuantiles = new Map<string, number>();

/** How many standard errors a two-sided interval reaches out. */
export function zFor(confidence: number): number {
  const known = normalQuantiles.get(confidence);
  if (known !== undefined) return known;

  const tail = (1 - confidence) / 2;
  const rough = -probit(tail);
  // probit is good to seven digits and the CSV files show twelve, so one step of Newton's method follows.
  const z = rough + (cephes.ndtr(-rough) - tail) * Math.sqrt(2 * Math.PI) * Math.exp(rough ** 2 / 2);
  normalQuantiles.set(confidence, z);
  return z;
}

export function tFor(confidence: number, degrees: number): number {
  if (degrees >= NEARLY_NORMAL) {
    const z = zFor(confidence);
    const terms = [
      (z ** 3 + z) / 4,
      (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96,
      (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384,
    ];
    return z + terms[0] / degrees + terms[1] / degrees ** 2 + terms[2] / degrees ** 3;
  }
  const key = `${confidence} ${degrees}`;
  const t = tQuantiles.get(key) ?? -cephes.stdtri(degrees, (1 - confidence) / 2);
  tQuantiles.set(key, t);
  return t;
}

export function normalP(z: number): number {
  return Math.abs(z) > FAR_OUT ? 0 : 2 * cephes.ndtr(-Math.abs(z));
}

export function tP(t: number, degrees: number): number {
  if (degrees > AS_NORMAL) return normalP(t);
  const x = degrees / (degrees + t * t);
  if (x >= 1) return 1;
  return (degrees / 2) * Math.log10(x) < -290 ? 0 : cephes.incbet(degrees / 2, 0.5, x);
}

/** The exact two-sided sign test: the chance that a fair coin splits its tosses at least this unevenly. */
export function signP(wins: number, losses: number): number {
  const [tosses, most] = [wins + losses, Math.max(wins, losses)];
  if (Math.abs(wins - losses) <= 1) return 1;
  if (Math.abs(wins - losses) > FAR_OUT * Math.sqrt(tosses)) return 0;
  // Terms are relative to the middle one, which needs no factorials, and fade within a few standard deviations.
  let [inside, tail, term] = [0, 0, 1];
  for (let heads = Math.ceil(tosses / 2); term > tail * Number.EPSILON; heads++) {
    if (heads >= most) tail += term;
    else inside += 2 * heads === tosses ? term / 2 : term;
    term *= (tosses - heads) / (heads + 1);
  }
  return tail / (inside + tail);
}
