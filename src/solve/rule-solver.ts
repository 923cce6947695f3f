import { type Ending, shareOf } from '../engine/ending.js';
import { InputError } from '../engine/errors.js';
import { copyData } from '../engine/plain-data.js';
import type { RuleSet } from '../engine/ruleset.js';
import { componentsOf } from './components.js';
import { doubleOracle } from './double-oracle.js';
import { type Evaluation, evaluate } from './evaluate/evaluate.js';
import { race } from './evaluate/race.js';
import { type Exploration, type Explored, type Scope, Search } from './explore/explore.js';
import { Explorer } from './explore/explorer.js';
import type { OddsIn } from './explore/odds.js';
import { Rounds } from './explore/rounds.js';
import { BOTH } from './graph.js';
import { bestReply } from './optimise/best-reply.js';
import { equilibrium } from './optimise/equilibrium.js';
import { Solution } from './solution.js';
import type { Work } from './work.js';

/** Exact answers under one rule set. What it learns of the game's rounds serves every question put to it. */
export class RuleSolver {
  private readonly explorer: Explorer;
  private readonly rounds: Rounds | undefined;
  private playable: Promise<Solution> | undefined;
  private optimum: Promise<Solution> | undefined;

  constructor(
    readonly ruleSet: RuleSet,
    readonly work: Work,
    /** Throws if the game, or these strategies by seat, would be explored wrongly. Every question passes through it. */
    private readonly vet: (seats: readonly (OddsIn | undefined)[]) => void,
  ) {
    this.explorer = new Explorer(ruleSet, work);
    this.rounds = ruleSet.play.structure?.rounds && new Rounds(this.explorer);
  }

  /** What becomes of the game with these strategies, by seat: from its opening, or from a state `steps` steps in. */
  async evaluate(seats: readonly OddsIn[], from?: { state: unknown; steps: number }): Promise<Evaluation> {
    const { ruleSet, work } = this;
    const { structure, players, countsLength } = ruleSet.play;
    const start = from?.state;
    // A strategy could watch the other racers, and then they would no longer be apart.
    if (structure?.race === undefined || ruleSet.hasDecisions || countsLength) {
      return work.compute(evaluate((await this.explore({ seats, start })).graph, work));
    }
    const solos: Evaluation[] = [];
    for (let seat = 0; seat < players; seat++) {
      const { graph } = await this.explore({ seats, start, adjust: (state) => structure.race?.giveTurn(state, seat) });
      solos.push(await work.compute(evaluate(graph, work)));
    }
    return work.guarded(() => race(solos, (from?.steps ?? 0) % players, work));
  }

  /** Optimal play for every seat. */
  optimal(): Promise<Solution> {
    this.optimum ??= this.solve([]);
    return this.optimum;
  }

  /** Optimal play for a strategy to follow. It may leave most actions unexplored, and so says nothing about those. */
  optimalToPlay(): Promise<Solution> {
    const { ruleSet, work } = this;
    const { players, actions, isLegal } = ruleSet.play;
    const sameActionsThroughout = isLegal !== undefined || Array.isArray(actions);
    if (this.rounds === undefined || players !== 2 || !sameActionsThroughout) return this.optimal();
    const firstActions = work.guarded(() => [0, 1].map((seat) => ruleSet.actions(ruleSet.play.start(), seat)[0]));
    this.playable ??= doubleOracle(this, firstActions).then((found) => found ?? this.optimal());
    return this.playable;
  }

  /** The best play for the seats that have no strategy. */
  async solve(seats: readonly (OddsIn | undefined)[], scope: Scope = {}): Promise<Solution> {
    const { ruleSet, work } = this;
    const { name } = ruleSet.game;
    const { players, view } = ruleSet.play;
    if (!ruleSet.hasDecisions)
      throw new InputError(`${name} has no decisions, so there is nothing to solve. Use \`sim exact\`.`);
    if (view !== undefined) work.decline(`${name} has hidden information, so it cannot be solved.`);
    if (players > 2) work.decline(`Only games for one or two can be solved, and ${name} has ${players} players.`);

    const explored = await this.explore({ seats, ...scope });
    const { graph } = explored;
    const components = componentsOf(graph);
    const open = [0, 1].filter((seat) => seat < players && seats[seat] === undefined);
    const gains = Float64Array.from(graph.endings, (ending) =>
      ending === undefined ? 0 : gainOf(ending, open[0], players),
    );
    const problem = { ...explored, components, gains, valuesFor: open[0] };
    if (open.length === 2) {
      const highs = graph.movers.includes(BOTH) ? await work.options.loadHighs() : undefined;
      const found = await work.compute(equilibrium(graph, components, gains, highs, work));
      return new Solution(ruleSet, { ...problem, ...found }, work);
    }
    const { values, picks } = await work.compute(bestReply(graph, components, gains, work));
    const plays = { picks, mixes: new Map() };
    return new Solution(ruleSet, { ...problem, values, plays, exploitability: 0 }, work);
  }

  private explore(part: Pick<Exploration, 'seats' | 'adjust' | keyof Scope> & { start?: unknown }): Promise<Explored> {
    const { explorer, rounds, work } = this;
    this.vet(part.seats);
    const start = work.guarded(() => copyData(part.start ?? this.ruleSet.play.start()));
    return work.run(new Search({ explorer, rounds, work, ...part, start }).explore());
  }
}

/** A seat's share over a draw's. Between two, an ending that treats both alike is a draw, which keeps the sum at zero. */
function gainOf(ending: Ending, seat: number, players: number): number {
  return players === 1 ? shareOf(ending, seat) - 0.5 : (shareOf(ending, seat) - shareOf(ending, 1 - seat)) / 2;
}
