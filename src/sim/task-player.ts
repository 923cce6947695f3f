import { KEPT_GAMES } from '../compile/kept-starts.js';
import { InputError, messageOf, RunError } from '../engine/errors.js';
import { grouped } from '../engine/words.js';
import type { Sources } from '../experiment/sources.js';
import { CellPlayers } from './cell-players.js';
import { SpotCheck } from './spot-check.js';
import type { Chunk, Failure, PlayedChunk, Task, TaskResult } from './task.js';

/** A task returns after about this long, so that progress is saved however slow its games turn out to be. */
const TASK_LIMIT_MS = 400;
/** After a cell's first chunk, spot checks may take this much of the time that its games take. */
const CHECKING_SHARE = 0.1;

/** Once this many cells have passed, a small one has only a few games checked, which would be a third of its time. */
const WELL_TRIED = { cells: 32, fewestGames: 4, share: 1 / 64 };

/** Whether any cell plays games that the one before it has played lately. */
const goesBack = (chunks: readonly Chunk[]): boolean =>
  chunks.slice(1).some(({ first }, at) => {
    const back = chunks[at].first + chunks[at].count - first;
    return back > 0 && back <= KEPT_GAMES;
  });

class Unrepeatable extends RunError {}

/** Plays tasks on this thread, keeping what it has set up for the next one. */
export class TaskPlayer {
  private readonly cells: CellPlayers;
  /** Whatever is playing a game just now. */
  private busy: { readonly currentGame: number } | undefined;
  /** Milliseconds that spot checks have taken beyond their share. */
  private checkingDebt = 0;
  private cellsChecked = 0;

  constructor(private readonly sources: Sources) {
    this.cells = new CellPlayers(sources);
  }

  play(task: Task, limit = task.milliseconds ?? TASK_LIMIT_MS): TaskResult {
    this.cells.compiler.kept.isOn = goesBack(task.chunks);
    const started = performance.now();
    const played: PlayedChunk[] = [];
    let failure: Failure | undefined;
    try {
      this.sources.guard.run(() => {
        for (const chunk of task.chunks) {
          played.push(this.playChunk(task, chunk, started + limit, played.length === 0));
          if (performance.now() >= started + limit) break;
        }
      });
    } catch (error) {
      const kind = error instanceof InputError ? 'input' : error instanceof Unrepeatable ? 'unrepeatable' : 'fault';
      failure = {
        kind,
        message: messageOf(error),
        cell: task.chunks[played.length]?.cell,
        game: (this.cells.compiler.trial ?? this.busy)?.currentGame,
      };
      this.cells.clear();
    }
    const warnings = this.cells.warnings.splice(0);
    return { played, milliseconds: performance.now() - started, failure, ...(warnings.length > 0 && { warnings }) };
  }

  private playChunk(task: Task, chunk: Chunk, until: number, opensTask: boolean): PlayedChunk {
    const { guard, hasUserCode } = this.sources;
    this.busy = undefined;
    const { match, player } = this.cells.of(task, chunk);
    const started = performance.now();
    const checks = hasUserCode && (chunk.first === 1 || (opensTask && this.checkingDebt <= 0));
    const check = checks ? new SpotCheck(match, chunk.first, task.maxSteps, guard) : undefined;
    this.busy = check;
    const wellTried = chunk.first === 1 && this.cellsChecked++ >= WELL_TRIED.cells;
    const most = wellTried
      ? Math.max(WELL_TRIED.fewestGames, Math.floor(WELL_TRIED.share * task.gamesPerCell))
      : Infinity;
    check?.takeBefore(Math.min(chunk.count, most));

    this.busy = player;
    const checked = performance.now();
    const rows = task.rowPlayers > 0 ? { cell: chunk.cell + 1, players: task.rowPlayers } : undefined;
    const played = player.play(chunk, until, rows);
    const playing = performance.now() - checked;

    this.busy = check;
    const repeats = check?.repeats() ?? true;
    const checking = check === undefined || chunk.first === 1 ? 0 : performance.now() - started - playing;
    this.checkingDebt = Math.max(0, this.checkingDebt + checking - CHECKING_SHARE * playing);
    if (check === undefined || repeats) return played;
    throw new Unrepeatable(
      `Game ${grouped(check.currentGame)} went differently when it was played again, so this run would not reproduce. ` +
        'A game or strategy keeps something from one game to the next, or reads a clock or a file. `sim check` says which.',
    );
  }
}
