import { grouped, plural } from '../../engine/words.js';
import type { GameFacts } from '../../experiment/experiment.js';
import type { GameResult } from '../../sim/game-result.js';
import type { Tally } from '../../sim/tally/tally.js';
import { sortedCounts } from '../../stats/intervals.js';

interface Standing {
  games: number;
  wins: number;
  draws: number;
  unfinished: number;
  /** How many games ended with scores, and the player's total over them. */
  scored: number;
  total: number;
}

function scoreText({ scored, total, unfinished }: Standing): string {
  const mean = (total / scored).toLocaleString('en-US', { maximumFractionDigits: 2 });
  return `${scored > 0 ? `mean score ${mean}` : 'no score'}${unfinished > 0 ? `, ${grouped(unfinished)} unfinished` : ''}`;
}

function standingText({ games, wins, draws, unfinished }: Standing): string {
  const counts = [plural(wins, 'win'), plural(games - wins - draws - unfinished, 'loss', 'losses')];
  if (draws > 0) counts.push(plural(draws, 'draw'));
  if (unfinished > 0) counts.push(`${grouped(unfinished)} unfinished`);
  return counts.join(', ');
}

/** Wins and losses by name, or the mean score of a game that is played for that. A draw among others is a loss; an unfinished game is neither. */
export class Scoreboard {
  games = 0;
  private readonly standings = new Map<string, Standing>();

  addGame(names: readonly string[], { outcome, players, scores }: GameResult): void {
    const only = (wanted: string, player: number) => Number(outcome === wanted && players.includes(player + 1));
    const unfinished = Number(outcome === 'unfinished');
    this.add(names, 1, (player) => ({
      wins: only('win', player),
      draws: only('draw', player),
      unfinished,
      scored: Number(scores.length > 0),
      total: scores[player] ?? 0,
    }));
  }

  addTally(names: readonly string[], { games, wins, sharedDraws, unfinished, scoreCounts }: Tally): void {
    const drawsOf = (player: number) => Object.values(sharedDraws).reduce((sum, counts) => sum + counts[player], 0);
    this.add(names, games, (player) => {
      const scores = sortedCounts(scoreCounts[player] ?? {});
      const scored = scores.reduce((sum, [, count]) => sum + count, 0);
      const total = scores.reduce((sum, [score, count]) => sum + score * count, 0);
      return { wins: wins[player], draws: drawsOf(player), unfinished, scored, total };
    });
  }

  /** A line for each player, under a heading; none before the first game. */
  lines(heading: string, { playedForScore }: GameFacts): string[] {
    const text = (standing: Standing) =>
      playedForScore && this.standings.size === 1 ? scoreText(standing) : standingText(standing);
    if (this.games === 0) return [];
    const rows = [...this.standings].map(([name, standing]) => `  ${name}: ${text(standing)}`);
    return [`${heading}, ${plural(this.games, 'game')}:`, ...rows];
  }

  private add(names: readonly string[], games: number, countsOf: (player: number) => Omit<Standing, 'games'>): void {
    this.games += games;
    for (const [player, name] of names.entries()) {
      const standing = this.standings.get(name) ?? { games: 0, wins: 0, draws: 0, unfinished: 0, scored: 0, total: 0 };
      const more = { games, ...countsOf(player) };
      for (const count of ['games', 'wins', 'draws', 'unfinished', 'scored', 'total'] as const)
        standing[count] += more[count];
      this.standings.set(name, standing);
    }
  }
}
