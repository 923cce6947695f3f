import { InputError } from '../../engine/errors.js';
import { cached } from '../../engine/memo.js';
import type { Objective } from '../../engine/objective.js';
import { keyOf } from '../../engine/plain-data.js';
import { sha256 } from '../../engine/portable.js';
import { allowedAmong, RuleSet } from '../../engine/ruleset.js';
import type { Solver } from '../../engine/strategy.js';
import { bannedBy } from '../../experiment/bans.js';
import { type Cell, type Plan, type StrategySpec, searches, specsOf } from '../../experiment/experiment.js';
import { objectiveFor } from '../../experiment/objective.js';
import { playerFor } from '../../experiment/players.js';
import { seatingsFor } from '../../experiment/seating.js';
import type { Sources } from '../../experiment/sources.js';
import type { Scope } from '../../solve/explore/explore.js';
import { type OddsIn, oddsOfPlayer } from '../../solve/explore/odds.js';
import { openingOf } from '../../solve/opening.js';
import type { Policy } from '../../solve/policy.js';
import { RuleSolver } from '../../solve/rule-solver.js';
import { Work } from '../../solve/work.js';
import { isSolved, strategiesOf } from '../../strategies/catalogue.js';
import { goesByCardOrder } from '../checking/card-order.js';
import { checkOutOfOrder } from '../checking/out-of-order.js';
import type { Controls, Job } from '../job.js';

/** By what the solver was asked for: what the user can do if it refuses. */
const INSTEAD = {
  exact: 'use `sim run` for an estimate',
  solve: 'use `sim run --strategy search`, which plays any game well',
  besideRun: 'leave out --exact',
  /** The advice names the strategy, once it is known. */
  strategies: undefined,
  /** Play goes on without them. */
  hints: undefined,
  ladder: undefined,
};

export type Purpose = keyof typeof INSTEAD;

const RANDOM: StrategySpec = { label: 'random', name: 'random' };

/** What a strategy's ban leaves it, in the seat where it sits. */
function withoutBanned({ ban }: StrategySpec, ruleSet: RuleSet, seat: number): Scope['narrow'] {
  if (!ban?.length) return undefined;
  const isBanned = bannedBy(ban, ruleSet);
  return (legal, mover) => (mover === seat ? allowedAmong(legal, isBanned) : legal);
}

/** Puts the cells of a plan to the solver. Cells come grouped by rule set, so only the latest one is kept. */
export class CellSolvers {
  readonly plan: Plan;
  readonly objective: Objective;
  readonly sources: Sources;
  readonly work: Work;
  /** What has been prepared so far, by id. */
  readonly prepared: Record<string, unknown>;
  private readonly specOf = new WeakMap<OddsIn, StrategySpec>();
  private latest?: { key: string; solver: RuleSolver; odds: Map<string, OddsIn>; specs: Map<string, StrategySpec> };

  constructor(
    { plan, sources, host }: Job,
    private readonly purpose: Purpose,
    readonly controls: Controls,
  ) {
    const { maxStates, signal, onProgress } = controls;
    this.plan = plan;
    this.objective = objectiveFor(plan);
    this.sources = sources;
    this.work = new Work({
      maxStates,
      signal,
      onProgress: (task, done, total) => onProgress?.({ stage: 'solving', task, done, total }),
      loadHighs: host.loadHighs,
      instead: INSTEAD[purpose],
      guard: (slice) => sources.guard.run(slice),
    });
    this.prepared = { ...plan.prepared };
  }

  solverFor(cell: Cell): RuleSolver {
    return this.under(cell).solver;
  }

  /** The seat rotations that the cell's games go through. */
  rotations({ players }: Cell): number[] {
    return Array.from({ length: seatingsFor(this.plan.experiment, players).count }, (_, rotation) => rotation);
  }

  odds(cell: Cell, spec: StrategySpec): OddsIn {
    if (searches(spec))
      this.work.decline(
        `The strategy ${spec.label} goes by games that it samples, so it cannot be worked out exactly.`,
      );
    const { solver, odds } = this.under(cell);
    const player = () => playerFor(spec, solver.ruleSet, this.sources, this.prepared);
    const make = () => this.sources.guard.run(() => oddsOfPlayer(player(), spec.label, solver.ruleSet, this.work));
    const made = cached(odds, keyOf(spec), make);
    this.specOf.set(made, spec);
    return made;
  }

  /** By seat, under this rotation; undefined for the player who is left `open`. */
  seated(cell: Cell, lineup: readonly StrategySpec[], rotation: number, open?: number): (OddsIn | undefined)[] {
    return lineup.map((_, seat) => {
      const player = seatingsFor(this.plan.experiment, cell.players).playerIn(seat, rotation);
      return player === open ? undefined : this.odds(cell, lineup[player]);
    });
  }

  /** The cell's strategies, by player, with all that they need from the solver. `skipped` is left as it is. */
  async lineupOf(cell: Cell, skipped?: number): Promise<StrategySpec[]> {
    const lineup = specsOf(this.plan, cell);
    const responds = (player: number) => Number(lineup[player].name === 'best-response');
    if (lineup.length > 1 && lineup.every((_, player) => responds(player))) {
      throw new InputError(
        'best-response needs an opponent whose play is fixed. For the best play of both, use optimal.',
      );
    }
    for (const player of [...lineup.keys()].sort((a, b) => responds(a) - responds(b))) {
      if (player !== skipped) lineup[player] = await this.prepare(cell, lineup, player);
    }
    return lineup;
  }

  private async prepare(cell: Cell, lineup: readonly StrategySpec[], player: number): Promise<StrategySpec> {
    const spec = lineup[player];
    const { solver, specs } = this.under(cell);
    const entry = strategiesOf(solver.ruleSet.game)[spec.name ?? ''];
    if (!isSolved(entry) || spec.prepared !== undefined) return spec;
    const known = spec.name === 'best-response' ? undefined : specs.get(keyOf(spec));
    if (known !== undefined) return known;
    // No other command could play this strategy either.
    const { instead } = this.work;
    if (this.purpose !== 'ladder')
      this.work.instead = `choose a strategy other than ${spec.label}, which needs the solver, such as search`;
    const made = await entry.prepare(this.questions(cell, lineup, player)).finally(() => {
      this.work.instead = instead;
    });
    const text = JSON.stringify(made);
    const ready = { ...spec, prepared: sha256(text).slice(0, 16) };
    this.prepared[ready.prepared] = JSON.parse(text);
    specs.set(keyOf(spec), ready);
    return ready;
  }

  private questions(cell: Cell, lineup: readonly StrategySpec[], player: number): Solver {
    const solver = this.solverFor(cell);
    const seats = [...lineup.keys()];
    const narrowIn = (seat: number) => withoutBanned(lineup[player], solver.ruleSet, seat);
    return {
      optimal: async (): Promise<Policy> => {
        const policy: Policy = [];
        for (const seat of seats) policy.push(await (await solver.optimalToPlay(narrowIn(seat))).policy(seat));
        return policy;
      },
      bestResponse: async (): Promise<Policy> => {
        const policy: Policy = seats.map(() => null);
        for (const rotation of this.rotations(cell)) {
          const seat = seatingsFor(this.plan.experiment, cell.players).seatOf(player, rotation);
          const solution = await solver.solve(this.seated(cell, lineup, rotation, player), { narrow: narrowIn(seat) });
          policy[seat] = await solution.policy(seat);
        }
        return policy;
      },
      bestReplies: async () => {
        const replies: [unknown, unknown][][] = [[], []];
        for (const seat of [0, 1]) {
          for (const theirs of solver.ruleSet.actions(solver.ruleSet.play.start(), 1 - seat)) {
            const solution = await solver.solve(
              seats.map((each) => (each === seat ? undefined : () => [[theirs, 1]])),
              { narrow: narrowIn(seat) },
            );
            replies[seat].push([theirs, (await openingOf(solution, seat)).moves[0][0]]);
          }
        }
        return replies;
      },
    };
  }

  /** Refuses users' code that the solver would explore wrongly. Random play stands in for the solver's own. */
  private vetter(cell: Cell, { game, hasDecisions, play }: RuleSet): (seats: readonly (OddsIn | undefined)[]) => void {
    const { plan, sources } = this;
    const passed = new Set<string>();
    return (seats) => {
      if (!sources.hasUserCode) return;
      const lineup = Array.from({ length: hasDecisions ? play.players : 0 }, (_, seat) => {
        const spec = seats[seat] && this.specOf.get(seats[seat]);
        return spec === undefined || isSolved(strategiesOf(game)[spec.name ?? '']) ? RANDOM : spec;
      });
      const key = JSON.stringify(lineup);
      if (passed.has(key)) return;
      sources.guard.run(() => checkOutOfOrder(plan, cell, lineup, sources));
      if (sources.guard.run(() => goesByCardOrder(plan, cell, lineup, sources))) {
        this.work.decline(
          `In ${game.name}, the order of a list matters after a card is dealt from it, and the solver does not tell equal cards apart.`,
          'keep equal cards next to each other, by sorting the list before the deal',
        );
      }
      passed.add(key);
    };
  }

  private under(cell: Cell) {
    const { rules } = cell;
    const key = JSON.stringify(rules);
    if (this.latest?.key !== key) {
      const solver = this.sources.guard.run(() => {
        const ruleSet = new RuleSet(this.sources.game(this.plan.game), rules);
        return new RuleSolver(ruleSet, this.objective, this.work, this.vetter(cell, ruleSet));
      });
      this.latest = { key, solver, odds: new Map(), specs: new Map() };
    }
    return this.latest;
  }
}
