import { messageOf, RunError } from '../../engine/errors.js';

interface Answer {
  Status: string;
  Columns: Record<string, { Primal: number }>;
  Rows: { Dual: number }[];
}

export interface Highs {
  solve(model: string, options: Record<string, unknown>): Answer;
}

const within = (tolerance: number) => ({
  output_flag: false,
  primal_feasibility_tolerance: tolerance,
  dual_feasibility_tolerance: tolerance,
});

/** On payoffs that are all but tied HiGHS can give up, where another method or a coarser view succeeds. */
const ATTEMPTS: { options: Record<string, unknown>; decimals?: number }[] = [
  { options: within(1e-10) },
  { options: { ...within(1e-10), presolve: 'off', simplex_strategy: 4 } },
  { options: { ...within(1e-10), presolve: 'off', simplex_scale_strategy: 0 } },
  { options: { ...within(1e-9), solver: 'ipm' } },
  { options: within(1e-9), decimals: 9 },
  { options: within(1e-7) },
  { options: within(1e-7), decimals: 6 },
];

/** Writes the sum of x0, x1 and so on, each times its coefficient. */
export type Sum = (coefficients: readonly number[]) => string;

/** Solves a programme that is known to have an optimum. `model` writes it in the LP format. */
export function solveProgramme(highs: Highs, model: (sum: Sum) => string[]): Answer {
  let failure = '';
  for (const { options, decimals } of ATTEMPTS) {
    const written = (size: number) => (decimals === undefined ? size : size.toFixed(decimals));
    const sum: Sum = (coefficients) =>
      coefficients.map((value, at) => `${value < 0 ? '-' : '+'} ${written(Math.abs(value))} x${at}`).join(' ');
    try {
      const answer = highs.solve(model(sum).join('\n'), options);
      if (answer.Status === 'Optimal') return answer;
      failure = answer.Status;
    } catch (thrown) {
      failure = messageOf(thrown);
    }
  }
  throw new RunError(`The solver failed on a simultaneous move (${failure}). Slightly different rules may help.`);
}
