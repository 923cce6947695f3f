import type { PolicyTable } from '../../analysis/solving/policy-table.js';
import type { CsvTable } from './text.js';

export const POLICY_FILE = 'policy.csv';

const BEFORE = ['cell', 'mover'];
const AFTER = ['best_action', 'value', 'next_best', 'cost', 'visits', 'mix'];

/** `tables` go by cell. A field that only some cells have is empty in the others. */
export function policyCsv(tables: readonly PolicyTable[]): CsvTable {
  const fields = [...new Set(tables.flatMap((table) => table.fields))];
  const heading = (field: string) => ([...BEFORE, ...AFTER].includes(field) ? `state.${field}` : field);
  return {
    name: POLICY_FILE,
    columns: [...BEFORE, ...fields.map(heading), ...AFTER],
    *rows() {
      for (const [index, table] of tables.entries()) {
        const places = fields.map((field) => table.fields.indexOf(field));
        for (const { state, mover, advice, visits } of table.rows()) {
          const { best, value, nextBest, cost } = advice;
          const mix =
            best.length < 2 ? null : best.map(([action, weight]) => `${action}: ${weight.toFixed(9)}`).join('; ');
          yield [
            index + 1,
            mover,
            ...places.map((place) => state[place]),
            best[0]?.[0],
            value,
            nextBest,
            cost,
            visits,
            mix,
          ];
        }
      }
    },
  };
}
