import { about, InputError, throwAbout } from '../engine/errors.js';
import { requireName } from '../engine/names.js';
import { keyOf } from '../engine/plain-data.js';
import type { RuleValue, RuleValues } from '../engine/rules.js';
import type { RuleSet } from '../engine/ruleset.js';
import { quoted } from '../engine/words.js';
import type { Experiment, StrategySpec } from './experiment.js';
import { isParameterSweep } from './rule-sets.js';
import { fixesParameter, type StrategyReader } from './strategy-specs.js';
import { grid, readSweep, requireCellCount } from './sweep.js';

interface Entrant {
  /** Into `Lineups.strategies`. */
  index: number;
  swept: RuleValues;
}

export interface Lineup {
  lineup: number[];
  swept: RuleValues;
}

const SIDES = { strategy: 'strategies', opponent: 'opponents' } as const;
type Side = keyof typeof SIDES;

/** Works out who plays whom under each rule set, and numbers the distinct strategies. */
export class Lineups {
  readonly strategies: StrategySpec[] = [];
  readonly sweep: Record<string, RuleValue[]> = {};
  readonly labels = { strategies: new Set<string>(), opponents: new Set<string>() };
  private readonly indexByLabel = new Map<string, number>();

  constructor(
    private readonly experiment: Experiment,
    private readonly reader: StrategyReader,
  ) {}

  under(ruleSet: RuleSet): Lineup[] {
    const { experiment } = this;
    const { players } = ruleSet.play;
    if (!ruleSet.hasDecisions) return this.withoutDecisions(ruleSet);
    const firsts = this.entrants('strategy', ruleSet);
    if (experiment.roundRobin) return about(['roundRobin'], () => this.roundRobin(firsts, players));
    if (players === 1) {
      if (!experiment.opponents?.length) return firsts.map(({ index, swept }) => ({ lineup: [index], swept }));
      const { name } = ruleSet.game;
      throwAbout(['opponents'], new InputError(`${name} has one player, so there is no opponent. Leave it out.`));
    }
    const others = this.entrants('opponent', ruleSet);
    requireCellCount(firsts.length * others.length);
    return others.flatMap((other) =>
      firsts.map((first) => ({
        lineup: [first.index, ...new Array<number>(players - 1).fill(other.index)],
        swept: { ...first.swept, ...other.swept },
      })),
    );
  }

  private withoutDecisions({ game: { name } }: RuleSet): Lineup[] {
    const { strategies, opponents, roundRobin, sweep } = this.experiment;
    if (strategies?.length || opponents?.length || roundRobin || Object.keys(sweep ?? {}).some(isParameterSweep)) {
      const where = strategies?.length ? 'strategies' : opponents?.length ? 'opponents' : 'game';
      const message = `${name} has no decisions, so it takes no strategy or opponent. Leave them out.`;
      throwAbout([where], new InputError(message));
    }
    return [{ lineup: [], swept: {} }];
  }

  private roundRobin(entrants: Entrant[], players: number): Lineup[] {
    if (this.experiment.opponents?.length)
      throw new InputError('In a round robin the strategies meet each other. Leave the opponents out.');
    if (entrants.length < 2) throw new InputError('A round robin needs two strategies or more.');
    if (players !== 2) throw new InputError('A round robin needs a game for two. Use --opponent with --swap-seats.');
    requireCellCount((entrants.length * (entrants.length - 1)) / 2);
    return entrants.flatMap((first, at) =>
      entrants.slice(at + 1).map((second) => ({ lineup: [first.index, second.index], swept: {} })),
    );
  }

  private entrants(side: Side, ruleSet: RuleSet): Entrant[] {
    const key = SIDES[side];
    const given = this.experiment[key];
    const inputs = given?.length ? given : [this.defaultFor(side)];
    const specs = inputs.flatMap((input, at) => about([key, at], () => this.reader.read(input, ruleSet)));
    const sideOf = (typed: string) =>
      about(['sweep', typed], () => requireName('sweep', typed.split('.')[0], Object.keys(SIDES)));
    const sweeps = Object.entries(this.experiment.sweep ?? {}).filter(
      ([typed]) => isParameterSweep(typed) && sideOf(typed) === side,
    );
    const everyParameter = Object.assign({}, ...specs.map((spec) => this.reader.declaredParameters(spec)));
    const values = sweeps.map(([typed, list]) =>
      about(['sweep', typed], () => readSweep(everyParameter, typed.replace(/^[^.]*\./, ''), list, 'parameter')),
    );
    for (const [name, list] of values) this.sweep[`${side}.${name}`] = list;

    const has = (spec: StrategySpec, name: string) => name in this.reader.declaredParameters(spec);
    const leavesOpen = (spec: StrategySpec, name: string) => has(spec, name) && !fixesParameter(spec, name);
    // Beside `hold`, `hold:at=25` is a yardstick and must not vanish into the sweep. Alone, it is what is swept.
    const follows = (spec: StrategySpec, name: string) =>
      specs.some((other) => leavesOpen(other, name)) ? leavesOpen(spec, name) : has(spec, name);

    const entrants = new Map<number, Entrant>();
    for (const spec of specs) {
      for (const point of grid(values.filter(([name]) => follows(spec, name)))) {
        const changes = Object.entries(point);
        const index = about([key], () =>
          this.number(changes.length > 0 ? this.reader.withParameters(spec, point) : spec),
        );
        this.labels[key].add(this.strategies[index].label);
        const swept = Object.fromEntries(changes.map(([name, value]) => [`${side}.${name}`, value]));
        if (!entrants.has(index)) entrants.set(index, { index, swept });
      }
    }
    return [...entrants.values()];
  }

  private defaultFor(side: Side): string {
    if (!this.experiment.solving) return Object.keys(this.reader.catalogue)[0];
    return side === 'strategy' && this.experiment.opponents?.length ? 'best-response' : 'optimal';
  }

  private number(spec: StrategySpec): number {
    const known = this.indexByLabel.get(spec.label);
    if (known === undefined) {
      this.indexByLabel.set(spec.label, this.strategies.length);
      return this.strategies.push(spec) - 1;
    }
    if (keyOf(this.strategies[known]) === keyOf(spec)) return known;
    throw new InputError(`Two different strategies are called ${quoted(spec.label)}. Rename one.`);
  }
}
