import { Refusal } from '../compile/refusal.js';
import type { AnyPlayer } from '../engine/ask.js';
import { InputError, messageOf, RunError } from '../engine/errors.js';
import { Match } from '../engine/match.js';
import { Streams } from '../engine/random/streams.js';
import { RuleSet } from '../engine/ruleset.js';
import { grouped } from '../engine/words.js';
import { playerFor } from '../experiment/players.js';
import { taskSettings } from '../experiment/resolved.js';
import { seatingsFor } from '../experiment/seating.js';
import type { Sources } from '../experiment/sources.js';
import type { CellPlayer } from './cell-player.js';
import { CompiledPlayer } from './compiled-player.js';
import { Compiler, Disagreement, obstacle } from './engines.js';
import { PlainPlayer } from './plain-player.js';
import { Recent } from './recent.js';
import { SpotCheck } from './spot-check.js';
import type { Chunk, Failure, PlayedChunk, Task, TaskResult } from './task.js';
import { WatchedMatch, WatchingPlayer } from './watching.js';

/** A task returns after about this long, so that progress is saved however slow its games turn out to be. */
const TASK_LIMIT_MS = 400;
/** After a cell's first chunk, spot checks may take this much of the time that its games take. */
const CHECKING_SHARE = 0.1;

class Unrepeatable extends RunError {}

/** Plays tasks on this thread, keeping what it has set up for the next one. */
export class TaskPlayer {
  private readonly streams = new Recent<Streams>(4);
  private readonly ruleSets = new Recent<{ ruleSet: RuleSet; players: Recent<AnyPlayer> }>(4);
  private readonly cells = new Recent<{ match: Match; player: CellPlayer }>(4);
  private readonly compiler: Compiler;
  private warnings: string[] = [];
  /** Whatever is playing a game just now. */
  private busy: { readonly currentGame: number } | undefined;
  /** Milliseconds that spot checks have taken beyond their share. */
  private checkingDebt = 0;

  constructor(private readonly sources: Sources) {
    this.compiler = new Compiler(sources.host.scopesOf);
  }

  play(task: Task, limit = TASK_LIMIT_MS): TaskResult {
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
        game: (this.compiler.trial ?? this.busy)?.currentGame,
      };
      this.compiler.trial = undefined;
      this.cells.clear();
      this.ruleSets.clear();
    }
    const warnings = this.warnings.splice(0);
    return { played, milliseconds: performance.now() - started, failure, ...(warnings.length > 0 && { warnings }) };
  }

  private playChunk(task: Task, chunk: Chunk, until: number, opensTask: boolean): PlayedChunk {
    const { guard, hasUserCode } = this.sources;
    this.busy = undefined;
    const { match, player } = this.cellOf(task, chunk);
    const started = performance.now();
    const checks = hasUserCode && (chunk.first === 1 || (opensTask && this.checkingDebt <= 0));
    const check = checks ? new SpotCheck(match, chunk.first, task.maxSteps, guard) : undefined;
    this.busy = check;
    check?.takeBefore(chunk.count);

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

  private cellOf(task: Task, { rules, strategies, first }: Chunk): { match: Match; player: CellPlayer } {
    const rulesKey = task.game + JSON.stringify(rules);
    const strategyKeys = strategies.map((spec) => JSON.stringify(spec));
    const seedKey = `${task.rng} ${task.seed}`;
    const settingsKey = JSON.stringify([taskSettings(task), task.measure, task.brief]);
    return this.cells.get(`${rulesKey}${strategyKeys}${settingsKey}`, () => {
      const { ruleSet, players } = this.ruleSets.get(rulesKey, () => ({
        // JSON and other threads deliver whole numbers as doubles; parsing makes them small integers again.
        ruleSet: new RuleSet(this.sources.game(task.game), JSON.parse(JSON.stringify(rules))),
        players: new Recent<AnyPlayer>(1000),
      }));
      const lineup = strategyKeys.map((key) =>
        players.get(key, () => playerFor(JSON.parse(key), ruleSet, this.sources, task.prepared)),
      );
      const streams = this.streams.get(seedKey, () => new Streams(task.seed, task.rng));
      const parts = [ruleSet, lineup, streams, seatingsFor(task, ruleSet.play.players)] as const;
      const match = task.actions ? new WatchedMatch(strategies[0]?.ban, ...parts) : new Match(...parts);
      const Player = task.actions ? WatchingPlayer : PlainPlayer;

      const plain = new Player(match, task.maxSteps, task.measure, task.brief);
      return { match, player: this.quickest(task, match, plain, first) };
    });
  }

  private quickest(
    { engine, gamesPerCell, actions }: Task,
    match: Match,
    plain: PlainPlayer,
    first: number,
  ): CellPlayer {
    if (engine === 'plain') return plain;
    const compiled = actions
      ? new Refusal('--actions looks at every decision')
      : this.compiler.compile(match, plain, first, engine === 'auto' ? gamesPerCell : Infinity);
    if (compiled instanceof Refusal && engine === 'compiled')
      throw new InputError(
        `This cannot be compiled: ${obstacle(compiled, this.sources)}. Leave out --engine to play it plain.`,
      );
    if (compiled instanceof Disagreement) this.warnings.push(compiled.warning);
    return compiled instanceof CompiledPlayer ? compiled : plain;
  }
}
