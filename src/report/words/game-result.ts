import { listed, plural } from '../../engine/words.js';
import type { GameFacts } from '../../experiment/experiment.js';
import type { GameResult } from '../../sim/game-result.js';

function verdict({ outcome, players }: GameResult, names: readonly string[]): string {
  const named = listed(players.map((player) => names[player - 1]));
  if (outcome === 'unfinished') return 'The game is still unfinished';
  if (outcome === 'win') return `${named} ${players.length > 1 ? 'win' : 'wins'}`;
  if (names.length === 1) return `${names[0]} ${outcome === 'draw' ? 'draws' : 'loses'}`;
  return outcome === 'draw' ? `${named} draw` : 'Nobody wins';
}

export function resultText(result: GameResult, names: readonly string[], { unit, playedForScore }: GameFacts): string {
  if (playedForScore && names.length === 1 && result.outcome === 'win' && result.scores.length > 0)
    return `${names[0]} finishes with a score of ${result.scores[0]} after ${plural(result.length, unit)}.`;
  const scores = names.map((name, player) => `${name} ${result.scores[player]}`).join(', ');
  return `${verdict(result, names)} after ${plural(result.length, unit)}.${result.scores.length > 0 ? ` Scores: ${scores}.` : ''}`;
}
