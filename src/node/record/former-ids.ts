/** Release 1 made its ids from the bytes of users' files, so its records know one piece of code by several ids. */

import type { AnyRecord } from '../../analysis/provenance.js';
import type { Result } from '../../analysis/results.js';
import type { Bundle, Hashes } from '../../experiment/code-host.js';
import type { Plan } from '../../experiment/experiment.js';
import { bundleId } from '../code/bundle.js';
import { runId } from './record.js';

/** Past this many files, only those line endings are tried that all of them share, or that they have as saved. */
const MOST_FILES_MIXED = 6;

/** For each way that the files' lines may have ended, the id that each bundle then had. */
function namings(bundles: readonly Bundle[]): Map<string, string>[] {
  const files = [...new Set(bundles.flatMap(({ hashes }) => hashes.map(({ lf }) => lf)))];
  const ways = (['lf', 'saved', 'crlf'] as const).map((form) => (file: Hashes) => file[form]);
  for (let mix = 1; files.length <= MOST_FILES_MIXED && mix < 2 ** files.length - 1; mix++)
    ways.push(({ lf, crlf }) => ((mix >> files.indexOf(lf)) & 1 ? crlf : lf));
  return ways.map((way) => new Map(bundles.map(({ id, hashes }) => [id, bundleId(hashes.map(way))])));
}

/** The plan, with each file that `ids` has called by the id that it gives. */
export function withSources<P extends Pick<Plan, 'game' | 'strategies'>>(plan: P, ids: ReadonlyMap<string, string>): P {
  const renamed = (id: string) => ids.get(id) ?? id;
  const strategies = plan.strategies.map((spec) => (spec.source ? { ...spec, source: renamed(spec.source) } : spec));
  return { ...plan, game: renamed(plan.game), strategies };
}

/** Every id that a record of this run may have. The first is the one that a new record gets. */
export function runIds(kind: Result['kind'], plan: Plan, bundles: readonly Bundle[]): string[] {
  if (bundles.length === 0) return [runId(kind, plan)];
  return [...new Set(namings(bundles).map((ids) => runId(kind, withSources(plan, ids))))];
}

/** A record of the same run, whose plan calls the files what these bundles call them. */
export function withCurrentSources(record: AnyRecord, bundles: readonly Bundle[]): AnyRecord {
  const ids = new Map(namings(bundles).flatMap((named) => [...named].map(([id, former]) => [former, id])));
  return { ...record, plan: withSources(record.plan, ids) };
}
