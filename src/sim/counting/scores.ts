import type { Sheet } from '../sheet.js';
import type { Tally } from '../tally/tally.js';
import type { Counter } from './counter.js';
import { Histogram, intoCounts } from './histogram.js';

export function scoreCounter({ players, rotations }: Sheet): Counter {
  let histograms: Histogram[] = [];
  const intoPlayer = (tally: Tally, player: number) => (value: number, times: number) => {
    while (tally.scoreCounts.length < players) tally.scoreCounts.push({});
    intoCounts(tally.scoreCounts[player])(value, times);
  };
  return {
    count(sheet, tally) {
      const { games, scores } = sheet;
      if (!sheet.mayHaveScores) return;
      let unscored = 0;
      while (unscored < games && Number.isNaN(scores[unscored * players])) unscored++;
      if (unscored === games) return;
      if (histograms.length === 0) histograms = Array.from({ length: players }, () => new Histogram());
      for (const [player, histogram] of histograms.entries()) {
        const into = intoPlayer(tally, player);
        for (let rotation = 0; rotation < rotations; rotation++) {
          const seat = sheet.seatOf(player, rotation);
          for (let row = sheet.firstRowWith(rotation); row < games; row += rotations)
            if (!Number.isNaN(scores[row * players])) histogram.add(scores[row * players + seat], into);
        }
      }
    },
    finish(tally) {
      for (const [player, histogram] of histograms.entries()) histogram.empty(intoPlayer(tally, player));
    },
  };
}
