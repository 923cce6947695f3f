const MOST_CYCLES = 10;

/** The shortest way from a strategy back to itself along wins. */
function shortestCycle(start: string, beats: ReadonlyMap<string, string[]>): string[] | undefined {
  const paths = [[start]];
  const reached = new Set<string>();
  for (const path of paths) {
    for (const beaten of beats.get(path[path.length - 1]) ?? []) {
      if (beaten === start) return path;
      if (!reached.has(beaten)) paths.push([...path, beaten]);
      reached.add(beaten);
    }
  }
  return undefined;
}

/** Rings of strategies in which each beats the next. `beats` has them best first. */
export function cyclesIn(beats: ReadonlyMap<string, string[]>): string[][] {
  const cycles = new Map<string, string[]>();
  for (const strategy of beats.keys()) {
    const cycle = cycles.size < MOST_CYCLES ? shortestCycle(strategy, beats) : undefined;
    const members = JSON.stringify(cycle?.toSorted());
    if (cycle !== undefined && !cycles.has(members)) cycles.set(members, cycle);
  }
  return [...cycles.values()];
}
