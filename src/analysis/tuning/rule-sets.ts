/** From some varied values to a cell that can be played. */
import { GameFault, InputError } from '../../engine/errors.js';
import type { Game } from '../../engine/game.js';
import { printRuleValue, type RuleValues, withDefaults } from '../../engine/rules.js';
import { checkRules, RuleSet } from '../../engine/ruleset.js';
import { plural } from '../../engine/words.js';
import { mixOdds } from '../../experiment/actions.js';
import { type Cell, type Plan, type StrategySpec, specsOf } from '../../experiment/experiment.js';
import { isParameterSweep, setRules } from '../../experiment/rule-sets.js';
import { StrategyReader } from '../../experiment/strategy-specs.js';
import type { Job } from '../job.js';
import type { Skip } from './gauge.js';
import { Axis, Space } from './space.js';

export interface Setup {
  varied: RuleValues;
  rules: RuleValues;
  players: number;
  /** By player. */
  specs: StrategySpec[];
  warnings: string[];
}

const sideOf = (player: number): string => (player === 0 ? 'strategy.' : 'opponent.');

export const assignments = (values: RuleValues): string[] =>
  Object.entries(values).map(([name, value]) => `${name}=${printRuleValue(value)}`);

export class RuleSets {
  readonly space: Space;
  readonly game: Game;
  /** What the experiment sets, to which the varied rules are added. */
  private readonly set: RuleValues;
  /** Every rule as it is now. */
  readonly present: RuleValues;
  private readonly reader: StrategyReader;
  private readonly specs: StrategySpec[];

  constructor(private readonly job: Job) {
    const { plan, sources } = job;
    this.game = sources.game(plan.game);
    this.set = setRules(this.game, plan.experiment);
    this.present = withDefaults(this.game.rules ?? {}, this.set);
    this.reader = new StrategyReader(this.game, sources, new Map());
    this.specs = specsOf(plan, plan.cells[0]);
    const axes = Object.entries(plan.experiment.vary).map(
      ([name, values]) => new Axis(name, values, ...this.declared(name)),
    );
    this.space = new Space(axes);
  }

  /** Skips rules that the game refuses, or that the strategies cannot play. */
  trySetUp(varied: RuleValues): Setup | Skip {
    try {
      return this.setUp(varied);
    } catch (error) {
      if (error instanceof InputError) return { why: 'refused', message: error.message, games: 0 };
      throw error;
    }
  }
  setUp(varied: RuleValues): Setup {
    const { game, job } = this;
    const own = Object.entries(varied).filter(([name]) => !isParameterSweep(name));
    try {
      return job.sources.guard.run(() => {
        const rules = withDefaults(game.rules ?? {}, { ...this.set, ...Object.fromEntries(own) });
        const warnings = checkRules(game, rules);
        const ruleSet = new RuleSet(game, rules);
        const specs = this.lineupUnder(ruleSet).map((spec, player) => this.withVaried(spec, player, varied));
        for (const { mix } of specs) if (mix !== undefined) mixOdds(mix, ruleSet);
        return { varied, rules, players: ruleSet.play.players, specs, warnings };
      });
    } catch (error) {
      throw blamed(error, varied);
    }
  }

  /** A plan with a cell for each of these. Its objective is the game's own, which solved strategies play for. */
  planOf(setups: readonly Setup[]): Plan {
    const { plan } = this.job;
    const strategies: StrategySpec[] = [];
    const cells = setups.map(({ rules, players, specs }): Cell => {
      return { rules, variant: null, swept: {}, players, lineup: specs.map((spec) => strategies.push(spec) - 1) };
    });
    return { ...plan, experiment: { ...plan.experiment, maximize: null, minimize: null }, strategies, cells };
  }

  private declared(name: string): [Axis['rule'], Axis['present']] {
    const rules = this.game.rules ?? {};
    if (!isParameterSweep(name)) return [rules[name], this.present[name]];
    const bare = name.replace(/^[^.]*\./, '');
    const spec = this.specs.find((each, player) => name.startsWith(sideOf(player)) && bare in (each.params ?? {}));
    if (spec === undefined) throw new InputError(`No strategy here has ${name} any more.`);
    const rule = this.reader.declaredParameters(spec)[bare];
    return [rule, spec.params?.[bare] ?? rule.default];
  }

  private lineupUnder(ruleSet: RuleSet): StrategySpec[] {
    const { specs, reader } = this;
    const { players } = ruleSet.play;
    if (!ruleSet.hasDecisions) return [];
    if (this.job.plan.experiment.seats.length > 0 && players !== specs.length)
      throw new InputError(`The seats are for ${plural(specs.length, 'player')}, and these rules have ${players}.`);
    const usual = () => reader.read(Object.keys(reader.catalogue)[0], ruleSet)[0];
    return Array.from({ length: players }, (_, player) => specs[player] ?? specs[Math.min(1, player)] ?? usual());
  }

  private withVaried(spec: StrategySpec, player: number, varied: RuleValues): StrategySpec {
    const declared = this.reader.declaredParameters(spec);
    const own = Object.entries(varied)
      .filter(([name]) => name.startsWith(sideOf(player)))
      .map(([name, value]) => [name.slice(sideOf(player).length), value] as const)
      .filter(([name]) => name in declared);
    return own.length === 0 ? spec : this.reader.withParameters(spec, Object.fromEntries(own));
  }
}

/** Skips a rule set that the solver declines. */
export function unlessDeclined<T>(varied: RuleValues, solving: Promise<T>): Promise<T | Skip> {
  return solving.catch((error): Skip => {
    if (error instanceof InputError) return { why: 'unsolved', message: error.message, games: 0 };
    throw blamed(error, varied);
  });
}

/** A fault of the game says under which of the rule sets it came up. */
export function blamed(error: unknown, varied: RuleValues): unknown {
  const under = assignments(varied).join(', ') || 'the present rules';
  if (error instanceof GameFault) error.message += ` That was with ${under}.`;
  return error;
}
