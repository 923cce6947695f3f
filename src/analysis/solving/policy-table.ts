/** Every decision of a solution, for policy.csv. It is too large for a record, so it is handed on as it is found. */
import { type Advice, adviceAt, decisionsOf } from '../../solve/positions/decisions.js';
import { fieldsOf, type Level, rowsInOrder } from '../../solve/positions/fields.js';
import type { Solution } from '../../solve/solution.js';

const ROWS_AT_ONCE = 1000;

export interface PolicyRow {
  /** By field. */
  state: Level[];
  /** From 1. */
  mover: number;
  advice: Advice;
  visits: number;
}

export interface PolicyTable {
  fields: string[];
  /** Sorted by the fields. */
  rows(): Iterable<PolicyRow>;
}

/** `visits` go by node. */
export function policyTable(solution: Solution, visits: Float64Array): PolicyTable {
  const { nodes, seats } = decisionsOf(solution);
  const fields = fieldsOf(solution.solved.states, nodes);
  const rowAt = (row: number): PolicyRow => ({
    state: fields.map(({ levels, of }) => levels[of[row]]),
    mover: seats[row] + 1,
    advice: adviceAt(solution, nodes[row], seats[row]),
    visits: visits[nodes[row]],
  });
  return {
    fields: fields.map(({ name }) => name),
    *rows() {
      const order = rowsInOrder(fields, nodes.length);
      for (let from = 0; from < order.length; from += ROWS_AT_ONCE)
        yield* solution.work.guarded(() => Array.from(order.subarray(from, from + ROWS_AT_ONCE), rowAt));
    },
  };
}
