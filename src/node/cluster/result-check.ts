import { BUCKETS, type Tally } from '../../sim/tally/tally.js';
import type { Chunk, PlayedChunk, Task, TaskResult } from '../../sim/task.js';
import { resultSchema, whyNotShaped } from './protocol.js';

const sum = (counts: readonly number[]): number => counts.reduce((total, count) => total + count, 0);

function addsUp({ games, wins, seatWins, draws, unfinished, lengthCounts, buckets }: Tally): boolean {
  return (
    sum(Object.values(lengthCounts)) + unfinished === games &&
    wins.every((won) => won + draws + unfinished <= games) &&
    sum(wins) === sum(seatWins) &&
    sum(buckets[1] ?? []) === wins[0] &&
    Object.values(buckets).every((counts) => counts.length === BUCKETS)
  );
}

function hasRows(rows: string, { cell, first }: Chunk, games: number): boolean {
  const lines = rows.split('\n');
  return (
    lines.pop() === '' &&
    lines.length === games &&
    lines.every((line, index) => line.startsWith(`${cell + 1},${first + index},`))
  );
}

function whyNotOfChunk({ tally, rows }: PlayedChunk, chunk: Chunk, task: Task): string | undefined {
  const { players } = chunk;
  const { games, wins, seatWins, sharedDraws, seatDraws, scoreCounts, longest, shortest, firstUnfinished } = tally;
  if (games < 1 || games > chunk.count) return `${games} games for a chunk of ${chunk.count}`;
  const byPlayer = [wins, seatWins, ...Object.values(sharedDraws), ...Object.values(seatDraws)];
  if (byPlayer.some((counts) => counts.length !== players) || ![0, players].includes(scoreCounts.length)) {
    return `counts that are not for ${players} players`;
  }
  if (!addsUp(tally)) return 'counts that do not add up';
  const named = [longest?.game, shortest?.game, firstUnfinished].filter((game) => typeof game === 'number');
  if (named.some((game) => game < chunk.first || game >= chunk.first + games)) return 'games of another chunk';
  if (task.rowPlayers > 0 ? !hasRows(rows, chunk, games) : rows !== '') return 'rows that are not those of its games';
  return undefined;
}

/** What is wrong with a result that came from another machine, if anything that can be told without playing is. */
export function whyNotResultOf(task: Task, result: unknown): string | undefined {
  const flaw = whyNotShaped(resultSchema, result);
  if (flaw !== undefined) return flaw;
  const { played, failure } = result as TaskResult;
  if (played.length > task.chunks.length) return 'more chunks than were sent';
  if (played.length === 0 && failure === undefined) return 'no games';
  if (failure !== undefined && failure.cell !== task.chunks[played.length]?.cell) return 'a fault of another chunk';
  return played.map((each, index) => whyNotOfChunk(each, task.chunks[index], task)).find(Boolean);
}
