/** One look at cells that have all played the same games: who leads, who is out, and whether to go on. */
import { type Objective, SHARE, signOf } from '../../engine/objective.js';
import type { ResolvedExperiment } from '../../experiment/experiment.js';
import type { Tally } from '../../sim/tally/tally.js';
import { levelAtEachLook, notBestP, pOverLooks } from '../../stats/repeated-tests.js';
import { verdictOn } from '../compare/comparisons.js';
import { type Contest, contestsAmong, valueIn } from '../compare/contest.js';
import type { Scorecard } from '../compare/scorecard.js';
import type { Comparison } from '../results.js';
import { lossesIn } from '../sampled/cell-result.js';
import { isRough, MOST_GAMES_WITHOUT } from '../sampled/stop-rule.js';
import type { Ending } from './results.js';

/** A close neighbour shares more luck than the leader, and may show sooner that a cell is behind. So several try. */
const MOST_CHALLENGERS = 32;

/** How one cell did against another that is behind it. */
export type Test = Omit<Comparison, 'cell' | 'baseline' | 'kind' | 'games'>;

/** Places are in the list of cards that was judged. */
export interface Drop {
  place: number;
  by: number;
  test: Test;
}

export class Judge {
  /** The experiment, at the level that the interval of a gap needs at one look. */
  private readonly strict: ResolvedExperiment;

  constructor(
    private readonly experiment: ResolvedExperiment,
    private readonly objective: Objective,
    /** How many rivals a cell has at the start, times the number of races that share the risk. */
    private readonly rivals: number,
  ) {
    this.strict = { ...experiment, confidence: levelAtEachLook(experiment.confidence, Math.max(1, rivals)) };
  }

  /** The places of the cards, best first. One that lacks the objective comes last. */
  ranking(cards: readonly Scorecard[]): number[] {
    const merits = cards.map((card) => {
      const value = valueIn(card, this.objective.measure);
      return value === undefined ? -Number.MAX_VALUE : signOf(this.objective) * value;
    });
    return [...cards.keys()].sort((a, b) => merits[b] - merits[a]);
  }

  /** The first card's objective less the second's. */
  contest(card: Scorecard, against: Scorecard): Contest | undefined {
    return this.contestsAmong([card, against])(0, 1);
  }

  /** `open` counts the cells that have not been dropped. */
  test(contest: Contest, open: number, pHolm = notBestP([contest.p], this.rivals, open)[0]): Test {
    const { difference, method, p } = contest;
    return {
      difference,
      method,
      p: pOverLooks(p),
      pHolm,
      verdict: verdictOn(contest, this.objective, pHolm, this.experiment.confidence),
    };
  }

  /** The cards that are clearly not the best, each with the first in the ranking that shows it, or else the clearest. */
  drops(cards: readonly Scorecard[], open: number): Drop[] {
    const [ranking, contestOf] = [this.ranking(cards), this.contestsAmong(cards)];
    const beaten = ranking.flatMap((place, rank) => {
      let clearest: { place: number; by: number; contest: Contest } | undefined;
      for (const by of ranking.slice(0, Math.min(rank, MOST_CHALLENGERS))) {
        const contest = contestOf(by, place);
        if (contest === undefined || !this.wouldWin(contest)) continue;
        if (clearest === undefined || contest.p < clearest.contest.p) clearest = { place, by, contest };
        if (this.test(contest, open).verdict === 'better') break;
      }
      return clearest ?? [];
    });
    const pValues = beaten.map(({ contest }) => contest.p);
    const corrected = notBestP(pValues, this.rivals, open);
    return beaten
      .map(({ place, by, contest }, at) => ({ place, by, test: this.test(contest, open, corrected[at]) }))
      .filter(({ test }) => test.verdict === 'better');
  }

  /** Why several cards that are all left need no more games, if they need none. */
  ending(cards: readonly Scorecard[], open: number): Extract<Ending, 'precision' | 'undecided'> | undefined {
    const { precision } = this.experiment;
    const [[leader, ...others], contestOf] = [this.ranking(cards), this.contestsAmong(cards)];
    const isSure = (place: number) => !isRough(cards[place], this.objective);
    let ending: 'precision' | 'undecided' = 'precision';
    for (const place of others) {
      const contest = contestOf(leader, place);
      const most = contest ? Math.max(-contest.difference.low, contest.difference.high) : Infinity;
      if (precision !== null && most <= precision && isSure(leader) && isSure(place)) continue;
      // The unfinished games outweigh any gap that more games could show.
      const isHidden = contest
        ? contest.leeway >= most && this.test(contest, open).pHolm < 1 - this.experiment.confidence
        : cards[place].games >= MOST_GAMES_WITHOUT;
      if (!isHidden) return undefined;
      ending = 'undecided';
    }
    return ending;
  }

  /** Whether no objective was chosen, and every game ends alike but for its score. Wins would then race for nothing. */
  needsScores(tallies: readonly Tally[]): boolean {
    const allEndIn = (count: (tally: Tally) => number) =>
      tallies.every((tally) => count(tally) === tally.games - tally.unfinished);
    const scores = new Set(tallies.flatMap(({ scoreCounts }) => Object.keys(scoreCounts[0] ?? {}).slice(0, 2)));
    return (
      this.objective === SHARE &&
      scores.size > 1 &&
      [({ wins }: Tally) => wins[0], ({ draws }: Tally) => draws, lossesIn].some(allEndIn)
    );
  }

  /** Whether the first side is better if the difference is no luck, whatever the unfinished games would have done. */
  private wouldWin(contest: Contest): boolean {
    return verdictOn(contest, this.objective, 0, this.experiment.confidence) === 'better';
  }

  private contestsAmong(cards: readonly Scorecard[]) {
    return contestsAmong(cards, this.objective.measure, this.strict);
  }
}
