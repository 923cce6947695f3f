import { InputError } from '../engine/errors.js';
import { cached } from '../engine/memo.js';
import { type MetricColumn, metricColumns } from '../engine/metrics.js';
import { metricIn, type Objective } from '../engine/objective.js';
import { copyData } from '../engine/plain-data.js';
import type { RuleSet } from '../engine/ruleset.js';
import { componentsOf } from './components.js';
import { withCutDice } from './cut-dice.js';
import { doubleOracle } from './double-oracle.js';
import { mayNeverEnd } from './evaluate/chain.js';
import { type Evaluation, evaluate } from './evaluate/evaluate.js';
import { race } from './evaluate/race.js';
import { type Exploration, type Explored, optionsOf, type Scope, Search } from './explore/explore.js';
import { Explorer } from './explore/explorer.js';
import type { OddsIn } from './explore/odds.js';
import { Rounds } from './explore/rounds.js';
import { constantSum, goalOf, isScored } from './goal.js';
import { BOTH } from './graph.js';
import { countersOf, type MetricMean, uncountableMetrics, type WhyUnknown } from './metric-means.js';
import { bestReply } from './optimise/best-reply.js';
import { Unbounded } from './optimise/ending-play.js';
import { equilibrium } from './optimise/equilibrium.js';
import { isEndless } from './optimise/values.js';
import { type Refusal, refuseObjective } from './refusals.js';
import { Solution } from './solution.js';
import type { Work } from './work.js';

type Question = Pick<Exploration, 'seats' | 'adjust' | keyof Scope> & { start?: unknown };

/** Exact answers under one rule set and objective. What it learns of the game's rounds serves every question put to it. */
export class RuleSolver {
  /** By the metrics that they count. */
  private readonly explorers = new Map<string, Pick<Exploration, 'explorer' | 'rounds'>>();
  private uncountable: Promise<Map<string, WhyUnknown>> | undefined;
  private playable: Promise<Solution> | undefined;
  private optimum: Promise<Solution> | undefined;

  constructor(
    readonly ruleSet: RuleSet,
    readonly objective: Objective,
    readonly work: Work,
    /** Throws if the game, or these strategies by seat, would be explored wrongly. Every question passes through it. */
    private readonly vet: (seats: readonly (OddsIn | undefined)[]) => void,
  ) {}

  /** What becomes of the game with these strategies, by seat: from its opening, or from a state `steps` steps in. */
  async evaluate(
    seats: readonly OddsIn[],
    from?: { state: unknown; steps: number },
  ): Promise<Evaluation & { metrics: MetricMean[] }> {
    const { metrics, play } = this.ruleSet;
    this.vet(seats);
    const unknown = new Map(await this.uncountableMetrics());
    const all = metricColumns(metrics, play.players);
    const counted = all.filter(({ name }) => !unknown.has(name));
    const evaluation = await this.follow(seats, counted, from);
    for (const column of this.explorerOf(counted).explorer.miscounted) unknown.set(counted[column].name, 'structure');
    const meanOf = (column: MetricColumn): MetricMean => {
      const mean = unknown.has(column.name) ? undefined : evaluation.counts?.[counted.indexOf(column)];
      if (mean !== undefined) return { ...column, mean };
      return { ...column, mean: null, whyUnknown: unknown.get(column.name) ?? 'endless' };
    };
    return { ...evaluation, metrics: all.map(meanOf) };
  }

  /** Optimal play for every seat. */
  optimal(): Promise<Solution> {
    this.optimum ??= this.solve([]);
    return this.optimum;
  }

  /** Optimal play for a strategy to follow. It may leave most actions unexplored, and so says nothing about those. */
  optimalToPlay(narrow?: Scope['narrow']): Promise<Solution> {
    if (narrow !== undefined) return this.toPlay(narrow);
    this.playable ??= this.toPlay(undefined);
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

    const open = [0, 1].filter((seat) => seat < players && seats[seat] === undefined);
    this.vet(seats);
    const counted = await this.countedFor(open);
    const explored = await this.explore({ seats, ...scope }, counted);
    if (this.explorerOf(counted).explorer.miscounted.size > 0) this.refuse('structure');
    if (isScored(this.objective.measure) && explored.graph.endings.some((ending) => ending && !ending.scores))
      this.refuse('unscored');
    try {
      return await (open.length === 2 ? this.forBoth(explored) : this.forOne(explored, open[0]));
    } catch (error) {
      throw error instanceof Unbounded ? this.refuse('unbounded') : error;
    }
  }

  private async forOne(explored: Explored, seat: number): Promise<Solution> {
    const { ruleSet, work } = this;
    const { graph } = explored;
    const components = componentsOf(graph);
    const goal = goalOf(graph, this.objective, seat, ruleSet.play.players);
    const { values, picks } = await work.compute(bestReply(graph, components, goal, work, 'Finding the best response'));
    if (isEndless(values[0])) this.refuse('endless');
    const found = { values, plays: { picks, mixes: new Map() }, exploitability: 0 };
    return new Solution(ruleSet, { ...explored, components, goal, valuesFor: seat, ...found }, work);
  }

  private async forBoth(explored: Explored): Promise<Solution> {
    const { ruleSet, objective, work } = this;
    const { graph } = explored;
    const components = componentsOf(graph);
    const sum = constantSum(graph, objective.measure) ?? this.refuse('notZeroSum');
    const goal = goalOf(graph, objective, 0, 2, sum);
    const highs = graph.movers.includes(BOTH) ? await work.options.loadHighs() : undefined;
    const problem = { graph, components, gains: goal, work, task: 'Finding optimal play' };
    const found = (await work.compute(equilibrium(problem, highs))) ?? this.refuse('stalls');
    const solution = new Solution(ruleSet, { ...explored, components, goal, valuesFor: 0, ...found }, work);
    if (objective.measure !== 'share' && mayNeverEnd(solution.chain)) this.refuse('stalls');
    return solution;
  }

  private async toPlay(narrow: Scope['narrow']): Promise<Solution> {
    const { ruleSet, work } = this;
    const { players, actions, isLegal, structure } = ruleSet.play;
    const inFull = () => (narrow === undefined ? this.optimal() : this.solve([], { narrow }));
    const sameActionsThroughout = isLegal !== undefined || Array.isArray(actions);
    // Whether another objective is zero-sum shows only when every action has been tried.
    if (!structure?.rounds || players !== 2 || !sameActionsThroughout || this.objective.measure !== 'share')
      return inFull();
    const firstActions = work.guarded(() =>
      [0, 1].map((seat) => optionsOf(ruleSet, { narrow }, ruleSet.play.start(), seat)[0]),
    );
    return (await doubleOracle(this, firstActions, narrow)) ?? inFull();
  }

  /** What has to be counted for the objective. One that is surely of no use to these seats is refused at once. */
  private async countedFor(open: readonly number[]): Promise<MetricColumn[]> {
    const { measure } = this.objective;
    const { metrics, play } = this.ruleSet;
    const metric = metrics.find(({ name }) => name === metricIn(measure));
    if (measure === 'seatEdge') this.refuse('notPlayable');
    if (open.length === 2 && (measure === 'length' || measure === 'draw' || metric?.perPlayer === false))
      this.refuse('notZeroSum');
    if (metric === undefined) return [];
    const why = (await this.uncountableMetrics()).get(metric.name);
    return why === undefined ? metricColumns([metric], play.players) : this.refuse(why);
  }

  private refuse(why: Refusal): never {
    refuseObjective(why, this.objective, this.work);
  }

  private uncountableMetrics(): Promise<Map<string, WhyUnknown>> {
    this.uncountable ??= uncountableMetrics(this.ruleSet, this.work);
    return this.uncountable;
  }

  private async follow(
    seats: readonly OddsIn[],
    counted: readonly MetricColumn[],
    from?: { state: unknown; steps: number },
  ): Promise<Evaluation> {
    const { ruleSet, work } = this;
    const { structure, players, countsLength } = ruleSet.play;
    const evaluated = async (adjust?: Question['adjust']) => {
      const { graph } = await this.explore({ seats, start: from?.state, adjust }, counted);
      return withCutDice(ruleSet, await work.compute(evaluate(graph, work, adjust !== undefined)));
    };
    // A strategy could watch the other racers, and then they would no longer be apart.
    if (structure?.race === undefined || ruleSet.hasDecisions || countsLength) return evaluated();
    const solos: Evaluation[] = [];
    for (let seat = 0; seat < players; seat++)
      solos.push(await evaluated((state) => structure.race?.giveTurn(state, seat)));
    return work.guarded(() => race(solos, (from?.steps ?? 0) % players, work));
  }

  private explorerOf(counted: readonly MetricColumn[]): Pick<Exploration, 'explorer' | 'rounds'> {
    const { ruleSet, work } = this;
    const counters = countersOf(ruleSet, counted);
    return cached(this.explorers, String(counters), () => {
      const explorer = new Explorer(ruleSet, work, counters);
      return { explorer, rounds: ruleSet.play.structure?.rounds && work.guarded(() => new Rounds(explorer)) };
    });
  }

  private explore(question: Question, counted: readonly MetricColumn[]): Promise<Explored> {
    const { work } = this;
    const start = work.guarded(() => copyData(question.start ?? this.ruleSet.play.start()));
    return work.run(new Search({ ...this.explorerOf(counted), work, ...question, start }).explore());
  }
}
