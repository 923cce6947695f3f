/** The way in: a cell's rules and strategies become a machine, or a refusal that says what stands in the way. */
import { UNDER_WAY } from '../engine/ending.js';
import type { Match } from '../engine/match.js';

import { type Attempt, traceCell } from './game/cell.js';
import { Sample } from './game/sample.js';
import { HANDED_OVER } from './game/step.js';
import { Machine, type Rows } from './machine.js';
import { type Reason, Refusal } from './refusal.js';

export type Compilable = Parameters<typeof traceCell>[0];

const ATTEMPTS: Attempt[] = [
  { bold: true, cycles: true, unsureRounds: 4 },
  { bold: false, cycles: true, unsureRounds: 10 },
  { bold: false, cycles: false, unsureRounds: 32 },
];
/** The share of games left to the plain player at which no other attempt is made, and past which compiling is no gain. */
const [FEW, TOO_MANY] = [0.01, 0.25];

/** The `most` games from the first of `rows` are played as a trial. The first `known` have no fault. */
export function compileCell(
  cell: Compilable,
  match: Match,
  rows: Rows,
  { known, most: games }: { known: number; most: number },
): Machine {
  const begin = (game: number) => match.begin(rows.first + (game % known));
  const sample = new Sample(match, begin, known, cell.maxSteps);

  const scopes = new Map<unknown, ReturnType<Compilable['scopesOf']>>();
  const scopesOf: Compilable['scopesOf'] = (callee) => {
    if (!scopes.has(callee)) scopes.set(callee, cell.scopesOf(callee));
    return scopes.get(callee) ?? [];
  };
  const trial = (attempt: Attempt) => {
    const machine = new Machine(traceCell({ ...cell, scopesOf }, sample, attempt), rows.width, cell.maxSteps);
    machine.play(rows, games);
    const results = Array.from({ length: games }, (_, row) => rows.numbers[row * rows.width]);
    return { machine, attempt, handedOver: results.filter((result) => result < UNDER_WAY) };
  };
  let best = trial(ATTEMPTS[0]);
  for (const attempt of ATTEMPTS.slice(1)) {
    if (best.handedOver.length <= FEW * games) break;
    try {
      const next = trial(attempt);
      if (next.handedOver.length < best.handedOver.length) best = next;
    } catch (thrown) {
      if (thrown instanceof Refusal) break;
      throw thrown;
    }
  }
  if (best.handedOver.length <= TOO_MANY * games) return best.machine;
  const reasons: Reason[] = [];
  const { handedOver } = trial({ ...best.attempt, reasons });
  const times = (result: number) => handedOver.filter((each) => each === result).length;
  const { why, places } = reasons[HANDED_OVER - handedOver.reduce((a, b) => (times(b) > times(a) ? b : a))];
  throw new Refusal(why, places);
}
