export const limits = {
  gamesPerCell: 1e12,
  cells: 100_000,
  /** A larger run keeps no distributions of metrics and no course, which would be most of its record. */
  cellsWithDetails: 1000,
  diceInPool: 1000,
  sides: 1000,
  outcomes: 100_000,
  stepsPerGame: 1e7,
  experimentBytes: 1_000_000,
  players: 30,
  distinctScores: 100_000,
  workers: 1024,
} as const;
