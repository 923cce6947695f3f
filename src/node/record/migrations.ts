import { isObject } from '../../engine/plain-data.js';
import { withAddedSettings } from '../../experiment/resolved.js';

/** A record as it was read, before any check. */
type Stored = Record<string, unknown>;

/** Oldest first. Each brings what an earlier release wrote a step nearer to today's shape, and leaves the rest alone. */
const MIGRATIONS: ((record: Stored) => Stored)[] = [
  // Release 1 saved exact results only when they were finished.
  (record) => ({ complete: true, ...record }),
  // It kept no checksums of games.csv. No rows have -1, so its rows are played again.
  (record) =>
    Array.isArray(record.gameRowBytes) ? { gameRowChecksums: record.gameRowBytes.map(() => -1), ...record } : record,
  // A setting that came later had its default.
  (record) => (isObject(record.experiment) ? { ...record, experiment: withAddedSettings(record.experiment) } : record),
];

export const migrated = (record: Stored): Stored => MIGRATIONS.reduce((older, migrate) => migrate(older), record);
