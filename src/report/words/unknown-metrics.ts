import type { ExactCell } from '../../analysis/solving/cell-results.js';
import { listed, printable } from '../../engine/words.js';
import { UNCOUNTABLE } from '../../solve/refusals.js';

const WHY = { ...UNCOUNTABLE, endless: 'has none where some games never end' };

/** A sentence for each reason why a metric has no exact mean. */
export function unknownMetrics(cells: readonly ExactCell[]): string[] {
  const unknown = cells.flatMap(({ metrics = [] }) => metrics.filter(({ mean }) => mean === null));
  return Object.entries(WHY).flatMap(([why, clause]) => {
    const names = [
      ...new Set(unknown.filter(({ whyUnknown }) => whyUnknown === why).map(({ name }) => printable(name))),
    ];
    if (names.length === 0) return [];
    return `No exact mean for ${listed(names)}: ${names.length > 1 ? 'each' : 'it'} ${clause}. \`sim run\` gives an estimate.`;
  });
}
