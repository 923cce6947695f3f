/** A record as it was read, before any check. */
type Stored = Record<string, unknown>;

/** Oldest first. Each brings what an earlier release wrote a step nearer to today's shape, and leaves the rest alone. */
const MIGRATIONS: ((record: Stored) => Stored)[] = [
  // Release 1 saved exact results only when they were finished.
  (record) => ({ complete: true, ...record }),
  // It kept no checksums of games.csv. No rows have -1, so its rows are played again.
  (record) =>
    Array.isArray(record.gameRowBytes) ? { gameRowChecksums: record.gameRowBytes.map(() => -1), ...record } : record,
];

export const migrated = (record: Stored): Stored => MIGRATIONS.reduce((older, migrate) => migrate(older), record);
