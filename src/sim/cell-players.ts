import { Refusal } from '../compile/refusal.js';
import type { AnyPlayer } from '../engine/ask.js';
import { InputError } from '../engine/errors.js';
import { Match } from '../engine/match.js';
import { Streams } from '../engine/random/streams.js';
import { RuleSet } from '../engine/ruleset.js';
import { actionsVary } from '../experiment/actions.js';
import type { StrategySpec } from '../experiment/experiment.js';
import { playerFor } from '../experiment/players.js';
import { taskSettings } from '../experiment/resolved.js';
import { seatingsFor } from '../experiment/seating.js';
import type { Sources } from '../experiment/sources.js';
import type { CellPlayer } from './cell-player.js';
import { CompiledPlayer } from './compiled-player.js';
import { type Company, Compiler, Disagreement, obstacle } from './engines.js';
import { Ledger } from './ledger.js';
import { PlainPlayer } from './plain-player.js';
import { Recent } from './recent.js';
import type { Chunk, Task } from './task.js';
import { WatchedMatch, WatchingPlayer } from './watching.js';

const FEWEST_IN_COMPANY = 3;

interface SetUpRules {
  ruleSet: RuleSet;
  players: Recent<AnyPlayer>;
}

interface SetUpCell {
  match: Match;
  plain: PlainPlayer;
  player: CellPlayer;
  /** With this many games to come, it is worth asking anew whether to compile. */
  judgeAt: number;
}

const isOneAction = ({ mix, ban }: StrategySpec): boolean => mix?.length === 1 && ban === undefined;

/** Sets cells up, each with the quickest player that it can have, and keeps them for the next task. */
export class CellPlayers {
  readonly compiler: Compiler;
  readonly warnings: string[] = [];
  private readonly streams = new Recent<Streams>(4);
  private readonly ruleSets = new Recent<SetUpRules>(4);
  private readonly ledgers = new Recent<Ledger>(4);
  private readonly cells = new Recent<SetUpCell>(4, 48);
  private readonly companies = new WeakMap<Task, Map<number, Company>>();

  constructor(private readonly sources: Sources) {
    this.compiler = new Compiler(sources.host.scopesOf);
  }

  of(task: Task, chunk: Chunk): { match: Match; player: CellPlayer } {
    const key = JSON.stringify([
      task.game,
      chunk.rules,
      chunk.strategies,
      taskSettings(task),
      task.measure,
      task.brief,
    ]);
    const cell = this.cells.get(key, () => this.setUp(task, chunk));
    if (task.engine !== 'plain' && task.gamesPerCell >= cell.judgeAt) this.speedUp(cell, task, chunk);
    return cell;
  }

  /** After a fault, which may have left anything half done. */
  clear(): void {
    this.compiler.trial = undefined;
    this.cells.clear();
    this.ledgers.clear();
    this.ruleSets.clear();
  }

  private rulesOf({ game }: Task, { rules }: Chunk): SetUpRules {
    const text = JSON.stringify(rules);
    return this.ruleSets.get(game + text, () => ({
      // JSON and other threads deliver whole numbers as doubles; parsing makes them small integers again.
      ruleSet: new RuleSet(this.sources.game(game), JSON.parse(text)),
      players: new Recent<AnyPlayer>(1000),
    }));
  }

  private lineupOf({ prepared }: Task, { strategies }: Chunk, { ruleSet, players }: SetUpRules): AnyPlayer[] {
    return strategies.map((spec) => {
      const text = JSON.stringify(spec);
      return players.get(text, () => playerFor(JSON.parse(text), ruleSet, this.sources, prepared));
    });
  }

  private setUp(task: Task, chunk: Chunk): SetUpCell {
    const rules = this.rulesOf(task, chunk);
    const { ruleSet } = rules;
    const streams = this.streams.get(`${task.rng} ${task.seed}`, () => new Streams(task.seed, task.rng));
    const parts = [
      ruleSet,
      this.lineupOf(task, chunk, rules),
      streams,
      seatingsFor(task, ruleSet.play.players),
    ] as const;
    const match = task.actions ? new WatchedMatch(chunk.strategies[0]?.ban, ...parts) : new Match(...parts);
    const kind = JSON.stringify([task.game, match.players, taskSettings(task), task.measure, task.brief]);
    const ledger = this.ledgers.get(kind, () => new Ledger(match, task.measure, task.brief));
    const plain = new (task.actions ? WatchingPlayer : PlainPlayer)(match, task.maxSteps, ledger);
    return { match, plain, player: plain, judgeAt: 0 };
  }

  /** The cells of a task that differ from this one only in the actions that some players take every time. */
  private companyOf(task: Task, chunk: Chunk, ruleSet: RuleSet): Company | undefined {
    if (!chunk.strategies.some(isOneAction) || actionsVary(ruleSet)) return undefined;
    const rules = this.rulesOf(task, chunk);
    if (rules.ruleSet !== ruleSet) return undefined;
    const known = this.companies.get(task) ?? new Map<number, Company>();
    this.companies.set(task, known);
    if (!known.has(chunk.cell)) {
      const kindOf = ({ rules, strategies }: Chunk) =>
        JSON.stringify([rules, strategies.map((spec) => isOneAction(spec) || spec)]);
      const [kind, later] = [kindOf(chunk), task.chunks.slice(task.chunks.indexOf(chunk))];
      const alike = new Map(later.filter((each) => kindOf(each) === kind).map((each) => [each.cell, each]));
      const company: Company = {
        ruleSet,
        cells: [...alike.keys()],
        lineups: () => [...alike.values()].map((each) => this.lineupOf(task, each, rules)),
        machine: alike.size < FEWEST_IN_COMPANY ? null : undefined,
      };
      for (const cell of alike.keys()) known.set(cell, company);
    }
    return known.get(chunk.cell);
  }

  private speedUp(cell: SetUpCell, task: Task, chunk: Chunk): void {
    const { match, plain } = cell;
    const games = task.engine === 'auto' ? task.gamesPerCell : Infinity;
    const company = task.actions ? undefined : this.companyOf(task, chunk, match.ruleSet);
    const compiled = task.actions
      ? new Refusal('--actions looks at every decision')
      : ((company && this.compiler.share(company, chunk.cell, match, plain, chunk.first, games)) ??
        this.compiler.compile(match, plain, chunk.first, games));
    if (compiled instanceof Refusal && task.engine === 'compiled')
      throw new InputError(
        `This cannot be compiled: ${obstacle(compiled, this.sources)}. Leave out --engine to play it plain.`,
      );
    if (compiled instanceof Disagreement) this.warnings.push(compiled.warning);
    if (compiled instanceof CompiledPlayer) cell.player = compiled;
    cell.judgeAt = compiled === undefined ? 2 * task.gamesPerCell : Infinity;
  }
}
