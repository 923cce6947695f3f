import { KEPT_GAMES } from '../compile/kept-starts.js';
import { GameFault, InputError } from '../engine/errors.js';
import { limits } from '../engine/limits.js';
import { STREAM_VERSION } from '../engine/random/stream.js';
import { mostPlayers, type Plan, specsOf } from '../experiment/experiment.js';
import { objectiveFor } from '../experiment/objective.js';
import { taskSettings } from '../experiment/resolved.js';
import type { CellProgress } from './cell-progress.js';
import { isSummed } from './counting/objective.js';
import { type Backend, type Chunk, type Failure, MOST_IN_GROUP, type Task, type TaskResult } from './task.js';

const FIRST_TASK_GAMES = 2000;
const MOST_TASK_GAMES = 2 ** 24;
const MOST_TASK_ROWS = 20_000;
/** How many times its usual size a task may be, to take in the rest of a cell. */
const MOST_STRETCH = 3;
const MOST_CHUNKS = 250;
/** With this many chunks waiting behind one that is late, nothing new goes out, which bounds the memory. */
const MOST_WAITING_PER_WORKER = 64;

/** The run would not reproduce, and so must not be recorded. */
export class UnrepeatableRun extends GameFault {}

export interface ScheduleOptions {
  /** Called with each cell's CSV rows, in the order of its games. */
  onRows?(cell: number, rows: string): void;
  onWarning?(warning: string): void;
  /** Fixes the size of a task, which is otherwise fitted to the measured speed. */
  taskGames?: number;
}

function toError({ kind, message, cell, game }: Failure, seed: string): Error {
  if (kind === 'input') return new InputError(message);
  if (kind === 'unrepeatable') return new UnrepeatableRun(message);
  return Object.assign(new GameFault(message), { cell: cell === undefined ? undefined : cell + 1, game, seed });
}

/** Hands out the games of some cells as tasks, and adds up what comes back. */
export class Scheduler {
  private firstOpen = 0;
  private taskGames = FIRST_TASK_GAMES;
  private waiting = 0;
  unissued: number;
  private readonly mostPlayers: number;

  constructor(
    private readonly plan: Omit<Plan, 'cells'>,
    private readonly cells: readonly CellProgress[],
    private readonly backend: Backend,
    private readonly options: ScheduleOptions,
  ) {
    this.mostPlayers = mostPlayers(cells.map(({ cell }) => cell));
    this.unissued = cells.reduce((games, cell) => games + cell.gamesLeft, 0);
  }

  get finished(): boolean {
    while (this.cells[this.firstOpen]?.stopped) this.firstOpen++;
    return this.firstOpen === this.cells.length;
  }

  nextTask(): Task | undefined {
    const { plan, backend, options } = this;
    const workers = Math.max(1, backend.workers);
    const crowded = this.waiting > MOST_WAITING_PER_WORKER * workers;
    // Every worker that gets part of a cell sets it up and may compile it, so while there are plenty they go out whole.
    const plenty = this.cells.length - this.firstOpen > 4 * workers && !options.taskGames && !options.onRows;
    const group = plenty && !crowded ? this.nextGroup(workers) : [];
    const chunks = group.length > 0 ? this.inTurns(group) : this.inOrder(workers, plenty, crowded);
    if (chunks.length === 0) return undefined;
    const prepared: Task['prepared'] = {};
    for (const { strategies } of chunks)
      for (const { prepared: id } of strategies) if (id !== undefined) prepared[id] = plan.prepared[id];
    const { measure } = objectiveFor(plan);
    return {
      stream: STREAM_VERSION,
      game: plan.game,
      ...taskSettings(plan.experiment),
      ...((isSummed(measure) || plan.experiment.actions) && { measure }),
      ...(this.cells.length > limits.cellsWithDetails && { brief: true }),
      rowPlayers: options.onRows === undefined ? 0 : this.mostPlayers,
      gamesPerCell: Math.ceil(this.cells[chunks[0].cell].expectedGames / (plenty ? 1 : workers)),
      ...(group.length > 0 && { milliseconds: 2 * (backend.groupMilliseconds ?? 0) }),
      prepared,
      chunks,
    };
  }

  private issue(cell: number, most: number, onlyReturned: boolean): Chunk | undefined {
    const range = this.cells[cell].issue(most, onlyReturned);
    if (range === undefined) return undefined;
    this.unissued -= range.count;
    const { rules, players } = this.cells[cell].cell;
    return { cell, rules, players, strategies: specsOf(this.plan, this.cells[cell].cell), ...range };
  }

  private inOrder(workers: number, plenty: boolean, crowded: boolean): Chunk[] {
    const { taskGames, onRows } = this.options;
    // Tasks shrink towards the end, so that the workers finish together.
    const fair = Math.max(this.unissued / (2 * workers), this.taskGames / 8);
    let room = taskGames ?? Math.ceil(Math.min(this.taskGames, fair, onRows ? MOST_TASK_ROWS : Infinity));
    const chunks: Chunk[] = [];
    for (let cell = this.firstOpen; cell < this.cells.length && room > 0 && chunks.length < MOST_CHUNKS; ) {
      const whole = plenty ? this.cells[cell].unissued : 0;
      if (whole > room && chunks.length > 0 && chunks[chunks.length - 1].cell !== cell) break;
      if (whole > room && whole <= MOST_STRETCH * this.taskGames) room = whole;
      const chunk = this.issue(cell, room, crowded);
      if (chunk === undefined) cell++;
      else {
        chunks.push(chunk);
        room -= chunk.count;
      }
    }
    return chunks;
  }

  /** The next cells, if they have the same games to play, more than a worker keeps the starts of, and there is time. */
  private nextGroup(workers: number): number[] {
    const { cells, backend } = this;
    let first = this.firstOpen;
    while (first < cells.length && !cells[first].hasGamesToIssue) first++;
    const games = cells[first]?.unissued ?? 0;
    const room = (this.taskGames * (backend.groupMilliseconds ?? 0)) / backend.taskMilliseconds;
    const most = Math.floor(Math.min(MOST_IN_GROUP, room / games, (cells.length - first) / (2 * workers)));
    const group: number[] = [];
    while (games > KEPT_GAMES && group.length < most && cells[first + group.length].isLevelWith(cells[first]))
      group.push(first + group.length);
    return group.length > 1 ? group : [];
  }

  private inTurns(group: readonly number[]): Chunk[] {
    const chunks: Chunk[] = [];
    while (this.cells[group[0]].unissued > 0 && chunks.length + group.length <= MOST_CHUNKS)
      chunks.push(...group.flatMap((cell) => this.issue(cell, KEPT_GAMES, false) ?? []));
    return chunks;
  }

  accept({ chunks }: Task, { played, milliseconds, failure, warnings = [] }: TaskResult): void {
    for (const warning of warnings) this.options.onWarning?.(warning);
    let games = 0;
    chunks.forEach((chunk, index) => {
      const cell = this.cells[chunk.cell];
      const done = played[index]?.tally.games ?? 0;
      this.waiting -= cell.waitingChunks;
      cell.accept(chunk, played[index], ({ rows }) => this.options.onRows?.(chunk.cell, rows));
      this.waiting += cell.waitingChunks;
      this.unissued += chunk.count - done;
      games += done;
    });
    // A game past the point where its cell stopped is no part of the run, and neither is its fault.
    if (failure !== undefined && !this.cells[failure.cell ?? -1]?.stopped)
      throw toError(failure, this.plan.experiment.seed);
    const fitting = (games / Math.max(milliseconds, 0.01)) * this.backend.taskMilliseconds;
    this.taskGames = Math.max(1, Math.min(fitting, this.taskGames * 8, MOST_TASK_GAMES));
  }
}
