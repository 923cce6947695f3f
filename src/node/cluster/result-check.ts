import { flawOf } from '../../sim/tally/tally.js';
import type { Chunk, PlayedChunk, Task, TaskResult } from '../../sim/task.js';
import { resultSchema, whyNotShaped } from './protocol.js';

function hasRows(rows: string, { cell, first }: Chunk, games: number): boolean {
  const lines = rows.split('\n');
  return (
    lines.pop() === '' &&
    lines.length === games &&
    lines.every((line, index) => line.startsWith(`${cell + 1},${first + index},`))
  );
}

function whyNotOfChunk({ tally, rows }: PlayedChunk, chunk: Chunk, task: Task): string | undefined {
  const { games } = tally;
  if (games < 1 || games > chunk.count) return `${games} games for a chunk of ${chunk.count}`;
  const flaw = flawOf(tally, chunk.players, chunk.first);
  if (flaw !== undefined) return flaw;
  if (task.actions !== (tally.actionSums !== undefined)) return 'other sums of actions than were asked for';
  if (task.measure === undefined && tally.objectiveSums !== undefined) return 'sums that were not asked for';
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
