const STEPS_IN_A_DECADE = [1000, 1200, 1500, 2000, 2500, 3000, 4000, 5000, 6000, 8000];

/** The fixed game counts at which a cell may stop, so that stopping never depends on threads or chunk sizes. */
export function checkpointAfter(games: number): number {
  for (let scale = 1; ; scale *= 10) {
    for (const step of STEPS_IN_A_DECADE) if (step * scale > games) return step * scale;
  }
}

export const isCheckpoint = (games: number): boolean => checkpointAfter(games - 1) === games;
