import { grouped, plural } from '../../engine/words.js';
import type { GameResult } from '../../sim/game-result.js';
import type { Tally } from '../../sim/tally/tally.js';

interface Standing {
  games: number;
  wins: number;
  draws: number;
  unfinished: number;
}

function standingText({ games, wins, draws, unfinished }: Standing): string {
  const counts = [plural(wins, 'win'), plural(games - wins - draws - unfinished, 'loss', 'losses')];
  if (draws > 0) counts.push(plural(draws, 'draw'));
  if (unfinished > 0) counts.push(`${grouped(unfinished)} unfinished`);
  return counts.join(', ');
}

/** Wins and losses by name. A draw among others is a loss; an unfinished game is neither. */
export class Scoreboard {
  games = 0;
  private readonly standings = new Map<string, Standing>();

  addGame(names: readonly string[], { outcome, players }: GameResult): void {
    const only = (wanted: string, player: number) => Number(outcome === wanted && players.includes(player + 1));
    const unfinished = Number(outcome === 'unfinished');
    this.add(names, 1, (player) => ({ wins: only('win', player), draws: only('draw', player), unfinished }));
  }

  addTally(names: readonly string[], { games, wins, sharedDraws, unfinished }: Tally): void {
    const drawsOf = (player: number) => Object.values(sharedDraws).reduce((sum, counts) => sum + counts[player], 0);
    this.add(names, games, (player) => ({ wins: wins[player], draws: drawsOf(player), unfinished }));
  }

  /** A line for each player, under a heading; none before the first game. */
  lines(heading: string): string[] {
    if (this.games === 0) return [];
    const rows = [...this.standings].map(([name, standing]) => `  ${name}: ${standingText(standing)}`);
    return [`${heading}, ${plural(this.games, 'game')}:`, ...rows];
  }

  private add(names: readonly string[], games: number, countsOf: (player: number) => Omit<Standing, 'games'>): void {
    this.games += games;
    for (const [player, name] of names.entries()) {
      const standing = this.standings.get(name) ?? { games: 0, wins: 0, draws: 0, unfinished: 0 };
      const more = { games, ...countsOf(player) };
      for (const count of ['games', 'wins', 'draws', 'unfinished'] as const) standing[count] += more[count];
      this.standings.set(name, standing);
    }
  }
}
