import type { Sheet } from '../sheet.js';
import type { Tally } from '../tally/tally.js';
import type { Counter } from './counter.js';
import { Histogram, type Into, intoCounts, SMALL } from './histogram.js';

function countSeat(sheet: Sheet, rotation: number, seat: number, histogram: Histogram, into: Into): void {
  const { scores, players } = sheet;
  const { small } = histogram;
  const end = Math.imul(sheet.games, players);
  const stride = Math.imul(sheet.rotations, players);
  for (let at = Math.imul(sheet.firstRowWith(rotation), players); at < end; at = (at + stride) | 0) {
    if (Number.isNaN(scores[at])) continue;
    const score = scores[(at + seat) | 0];
    const low = score & (SMALL - 1);
    if (low === score) small[low]++;
    else histogram.add(score, into);
  }
}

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
        for (let rotation = 0; rotation < rotations; rotation++)
          countSeat(sheet, rotation, sheet.seatOf(player, rotation), histogram, into);
      }
    },
    finish(tally) {
      for (const [player, histogram] of histograms.entries()) histogram.empty(intoPlayer(tally, player));
    },
  };
}
