import { Refusal } from '../compile/refusal.js';
import type { AnyPlayer } from '../engine/ask.js';
import { InputError } from '../engine/errors.js';
import { Match } from '../engine/match.js';
import { Streams } from '../engine/random/streams.js';
import { RuleSet } from '../engine/ruleset.js';
import { actionsVary } from '../experiment/actions.js';

import { playerFor } from '../experiment/players.js';
import { taskSettings } from '../experiment/resolved.js';
import { seatingsFor } from '../experiment/seating.js';
import type { Sources } from '../experiment/sources.js';
import type { CellPlayer } from './cell-player.js';
import { Company, isOneAction } from './company.js';
import { CompiledPlayer } from './compiled-player.js';
import { Compiler, Disagreement, obstacle } from './engines.js';
import { Ledger } from './ledger.js';
import { PlainPlayer } from './plain-player.js';
import { Recent } from './recent.js';
import { type Chunk, MOST_IN_GROUP, type Task } from './task.js';
import { WatchedMatch, WatchingPlayer } from './watching.js';

interface SetUpRules {
  ruleSet: RuleSet;
  players: Recent<AnyPlayer>;
  companies: Recent<Company>;
}

interface SetUpCell {
  rules: SetUpRules;
  match: Match;
  plain: PlainPlayer;
  player: CellPlayer;
  /** With this many games to come, it is worth asking anew whether to compile. */
  judgeAt: number;
}

const settingsOf = (task: Task): string => JSON.stringify([task.game, taskSettings(task), task.measure, task.brief]);

/** The same for the cells of one company. */
const kindOf = ({ rules, strategies }: Chunk): string =>
  JSON.stringify([rules, strategies.map((spec) => isOneAction(spec) || spec)]);

/** Sets cells up, each with the quickest player that it can have, and keeps them for the next task. */
export class CellPlayers {
  readonly compiler: Compiler;
  readonly warnings: string[] = [];
  private readonly streams = new Recent<Streams>(4);
  private readonly ruleSets = new Recent<SetUpRules>(4);
  private readonly ledgers = new Recent<Ledger>(4);
  private readonly cells = new Recent<SetUpCell>(MOST_IN_GROUP, 48);

  constructor(private readonly sources: Sources) {
    this.compiler = new Compiler(sources.host.scopesOf);
  }

  of(task: Task, chunk: Chunk): { match: Match; player: CellPlayer } {
    const key = JSON.stringify([chunk.rules, chunk.strategies]) + settingsOf(task);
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
      companies: new Recent<Company>(4, 16),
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
    const kind = match.players + settingsOf(task);
    const ledger = this.ledgers.get(kind, () => new Ledger(match, task.measure, task.brief));
    const plain = new (task.actions ? WatchingPlayer : PlainPlayer)(match, task.maxSteps, ledger);
    return { rules, match, plain, player: plain, judgeAt: 0 };
  }

  private shared(
    { rules, match, plain }: SetUpCell,
    task: Task,
    chunk: Chunk,
    games: number,
  ): ReturnType<Compiler['share']> {
    const varies = chunk.strategies.map(isOneAction);
    if (!varies.includes(true) || actionsVary(match.ruleSet)) return undefined;
    const kind = kindOf(chunk);
    const company = rules.companies.get(kind + settingsOf(task), () => new Company(varies));
    const ahead = () => {
      const later = task.chunks.filter((each) => each.cell > chunk.cell && kindOf(each) === kind);
      const once = new Map(later.map((each) => [each.cell, each]));
      return [...once.values()].map((each) => this.lineupOf(task, each, rules));
    };
    return this.compiler.share(company, ahead, match, plain, chunk.first, games);
  }

  private speedUp(cell: SetUpCell, task: Task, chunk: Chunk): void {
    const { match, plain } = cell;
    const games = task.engine === 'auto' ? task.gamesPerCell : Infinity;

    const compiled = task.actions
      ? new Refusal('--actions looks at every decision')
      : (this.shared(cell, task, chunk, games) ?? this.compiler.compile(match, plain, chunk.first, games));
    if (compiled instanceof Refusal && task.engine === 'compiled')
      throw new InputError(
        `This cannot be compiled: ${obstacle(compiled, this.sources)}. Leave out --engine to play it plain.`,
      );
    if (compiled instanceof Disagreement) this.warnings.push(compiled.warning);
    if (compiled instanceof CompiledPlayer) cell.player = compiled;
    cell.judgeAt = compiled === undefined ? 2 * task.gamesPerCell : Infinity;
  }
}
