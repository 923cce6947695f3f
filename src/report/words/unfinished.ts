/** A cell whose games mostly have no end cannot be ranked beside the others, so a finding sets it aside. */
import type { CellView } from '../../analysis/cell-view.js';
import type { Group } from '../../analysis/results.js';
import { capitalised } from '../../engine/words.js';
import { hasRate, hasTellingRate, type ResultView } from '../view.js';
import { basisOf } from './basis.js';
import { whereAmong } from './settings.js';

function unjudgedIn({ cells, comparisons }: ResultView): CellView[] {
  const undecided = new Set(
    comparisons.flatMap(({ verdict, cell, baseline }) => (verdict === 'undecided' ? [cell, baseline] : [])),
  );
  return cells.filter((cell) => !hasRate(cell) || (undecided.has(cell.number) && !hasTellingRate(cell)));
}

/** The view without some of its cells, which renumbers the others. */
function without(view: ResultView, gone: readonly CellView[]): ResultView {
  const kept = view.cells.filter((cell) => !gone.includes(cell));
  const numbers = new Map(kept.map(({ number }, at) => [number, at + 1]));
  const renumbered = (old: readonly number[]) => old.flatMap((number) => numbers.get(number) ?? []);
  const comparisons = view.comparisons.flatMap((comparison) => {
    const [cell, baseline] = renumbered([comparison.cell, comparison.baseline]);
    return baseline === undefined ? [] : { ...comparison, cell, baseline };
  });
  const groups = view.groups
    .map((group): Group => {
      const ranking = renumbered(group.ranking);
      // Only the leader was tested against all the others.
      const tied = numbers.has(group.ranking[0]) ? renumbered(group.tiedWithLeader) : ranking.slice(1);
      return { ...group, ranking, tiedWithLeader: tied };
    })
    .filter(({ ranking }) => ranking.length > 1);
  return { ...view, cells: kept.map((cell, at) => ({ ...cell, number: at + 1 })), comparisons, groups };
}

/** `aside` is the sentence on the cells that `judged` lacks, and is empty if it has them all. */
export function withoutUnfinished(view: ResultView): { judged: ResultView; aside: string } {
  const { cells, groups } = view;
  const gone = groups.length === 1 && groups[0].ranking.length === cells.length ? unjudgedIn(view) : [];
  if (gone.length === 0) return { judged: view, aside: '' };
  const why = gone.some(hasRate) ? 'most games did not finish' : basisOf(view).allOpen;
  return {
    judged: without(view, gone),
    aside: capitalised(
      gone.length === cells.length
        ? `${why}, so there is no verdict.`
        : `${why}${whereAmong(cells, gone)}, so there is no verdict there.`,
    ),
  };
}
