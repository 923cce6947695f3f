import type { Cell } from './experiment.js';

/** For a trial: at most `most` cells that are evenly spread, from the first to the last. */
export const spreadCells = (cells: readonly Cell[], most: number): Cell[] => [
  ...new Set(Array.from({ length: most }, (_, at) => cells[Math.round((at * (cells.length - 1)) / (most - 1))])),
];
