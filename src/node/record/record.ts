import { relative, resolve } from 'node:path';
import type { Provenance } from '../../analysis/provenance.js';
import { isSampled, type Result } from '../../analysis/results.js';
import { keyOf } from '../../engine/plain-data.js';
import { sha256 } from '../../engine/portable.js';
import type { Bundle } from '../../experiment/code-host.js';
import type { Plan } from '../../experiment/experiment.js';
import { identifying } from '../../experiment/resolved.js';
import { VERSION } from '../package.js';
import { withSlashes } from '../paths.js';
import { jsonPieces } from './large-json.js';

export const RECORD_FILE = 'run.json';

export function runId(kind: Result['kind'], { experiment, game, strategies }: Plan): string {
  // Preparing makes a copy of a strategy for each cell, which is no part of what the user asked for.
  const specs = [...new Set(strategies.map(({ prepared: _prepared, ...spec }) => keyOf(spec)))].sort();
  return sha256(JSON.stringify([kind, identifying(experiment, isSampled(kind)), game, specs]));
}

export function provenanceOf(kind: Result['kind'], plan: Plan, bundles: readonly Bundle[], folder: string): Provenance {
  const files = bundles.map(({ id, inputs }) => {
    const [own, ...imports] = inputs.map((input) => ({ ...input, path: withSlashes(relative('.', input.path)) }));
    return { id, ...own, imports };
  });
  const { game, strategies, cells, prepared, warnings } = plan;
  return {
    id: runId(kind, plan),
    versions: { dicesim: VERSION, node: process.versions.node },
    timing: { seconds: 0, workers: 1 },
    base: files.length === 0 ? null : withSlashes(relative(resolve(folder), '.')),
    files,
    plan: { game, strategies, lineups: cells.map((cell) => cell.lineup), prepared, warnings },
    gameRowBytes: null,
  };
}

/** JSON with a line for each top-level field, cell and comparison, in pieces. `cellText` may answer from a cache. */
export function* resultText(result: Result, cellText?: (cell: object) => string): Generator<string> {
  let opening = '{\n';
  for (const [key, value] of Object.entries(result)) {
    if (value === undefined) continue;
    yield `${opening}  ${JSON.stringify(key)}: `;
    opening = ',\n';
    if (!['cells', 'comparisons'].includes(key) || value.length === 0) yield* jsonPieces(value, 2);
    else {
      for (let index = 0; index < value.length; index++) {
        const text = key === 'cells' && cellText ? cellText(value[index]) : JSON.stringify(value[index]);
        yield `${index === 0 ? '[' : ','}\n    ${text}`;
      }
      yield '\n  ]';
    }
  }
  yield '\n}\n';
}
