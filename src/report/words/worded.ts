import type { Result } from '../../analysis/results.js';
import { plural } from '../../engine/words.js';
import { findingOf } from './finding.js';
import { notesOn, solveFinding } from './notes.js';
import { exactWarnings, runWarnings } from './warnings.js';

/** Gives a result of figures its finding, its warnings and its notes. A `brief` one has no comparisons to speak of. */
export function worded(result: Result, brief = false): Result {
  if (result.kind === 'run') {
    const finding = brief ? 'The run is not finished.' : findingOf(result);
    return { ...result, finding, warnings: [...result.warnings, ...runWarnings(result)] };
  }
  const warnings = [...result.warnings, ...exactWarnings(result)];
  const partial = `There is no answer yet: the work stopped after ${plural(result.cells.length, 'cell')}.`;
  if (result.kind === 'exact') return { ...result, warnings, finding: result.complete ? findingOf(result) : partial };
  const { actionName } = result.facts;
  const cells = result.cells.map((cell) => ({ ...cell, notes: notesOn(cell, actionName) }));
  return { ...result, cells, warnings, finding: result.complete ? solveFinding(cells, actionName) : partial };
}
