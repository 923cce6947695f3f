import { about, InputError, throwAbout } from '../engine/errors.js';
import { cached } from '../engine/memo.js';
import { requireName } from '../engine/names.js';
import { keyOf } from '../engine/plain-data.js';
import type { RuleValue, RuleValues } from '../engine/rules.js';
import type { RuleSet } from '../engine/ruleset.js';
import { grouped, plural, quoted } from '../engine/words.js';
import { requireBannable } from './actions.js';
import { BAN_KEY, bannedLabel } from './bans.js';
import type { Experiment, ResolvedExperiment, StrategyInput, StrategySpec } from './experiment.js';
import { isParameterSweep } from './rule-sets.js';
import { lineupsIn } from './seats-input.js';
import { fixesParameter, type StrategyReader } from './strategy-specs.js';
import { grid, readSweep, requireCellCount } from './sweep.js';
import { requireOwnMeasure, roundRobinTables } from './tables.js';

interface Lineup {
  /** Indices into `Lineups.strategies`. */
  lineup: number[];
  swept: RuleValues;
}

const SIDES = { strategy: 'strategies', opponent: 'opponents' } as const;
type Side = keyof typeof SIDES;

const refuse = (key: string, message: string): never => throwAbout([key], new InputError(message));

/** Works out who plays whom under each rule set, and numbers the distinct strategies. */
export class Lineups {
  readonly strategies: StrategySpec[] = [];
  readonly sweep: Record<string, RuleValue[]> = {};
  readonly warnings = new Set<string>();
  private readonly named = { strategies: new Set<string>(), opponents: new Set<string>(), ban: new Set<string>() };
  private readonly seats = new Map<string, string[]>();
  private readonly indexByLabel = new Map<string, number>();

  constructor(
    private readonly experiment: Experiment,
    private readonly reader: StrategyReader,
    /** The game's text, as far as it is known. */
    private readonly code: string,
  ) {}

  /** The settings that name strategies and actions, as a checked experiment has them. */
  get labels(): Pick<ResolvedExperiment, 'strategies' | 'opponents' | 'seats' | 'ban'> {
    const { strategies, opponents, ban } = this.named;
    return { strategies: [...strategies], opponents: [...opponents], seats: [...this.seats.values()], ban: [...ban] };
  }

  under(ruleSet: RuleSet): Lineup[] {
    if (!ruleSet.hasDecisions) return this.withoutDecisions(ruleSet);
    const seats = lineupsIn(this.experiment.seats);
    return this.withBans(seats.length > 0 ? this.seated(seats, ruleSet) : this.met(ruleSet), ruleSet);
  }

  /** Each line-up, followed by itself with each ban in turn on player 1. */
  private withBans(lineups: Lineup[], ruleSet: RuleSet): Lineup[] {
    const { ban = [], roundRobin, swapSeats } = this.experiment;
    const typed = [ban].flat().map((action) => String(action).trim());
    if (typed.length === 0) return lineups;
    if (roundRobin)
      refuse('ban', 'A ban is for player 1, and a round robin has none. Use --strategy and --opponent with --ban.');
    const read = (text: string) => {
      const { action, met } = requireBannable(text, ruleSet, swapSeats ? 'any' : 'first', this.code);
      if (!met) {
        this.warnings.add(
          `In a trial of random play, player 1 never had ${quoted(action)} as a choice. Its ban shows nothing unless it ` +
            'comes up, and is written just as it is printed. `sim run --actions` counts how often it does.',
        );
      }
      return action;
    };
    const actions = [...new Set(typed.map((text, at) => about(['ban', at], () => read(text))))];
    for (const action of actions) this.named.ban.add(action);
    requireCellCount(lineups.length * (actions.length + 1));
    const without = ({ lineup: [first, ...others], swept }: Lineup, action: string): Lineup => {
      const spec = this.strategies[first];
      const index = this.number({ ...spec, label: bannedLabel(spec.label, [action]), ban: [action] });
      return { lineup: [index, ...others], swept: { ...swept, [BAN_KEY]: action } };
    };
    return lineups.flatMap((each) => [each, ...actions.map((action) => without(each, action))]);
  }

  /** The line-ups of `seats`. A sweep of `strategy` is for player 1, and one of `opponent` for all the others at once. */
  private seated(given: StrategyInput[][], ruleSet: RuleSet): Lineup[] {
    const { strategies, opponents, roundRobin } = this.experiment;
    const clash =
      (strategies?.length && '--strategy') || (opponents?.length && '--opponent') || (roundRobin && '--round-robin');
    if (clash) refuse('seats', `--seats names every player's strategy, so it cannot go with ${clash}. Keep one.`);
    const tables = given.map((inputs, at) =>
      about(given.length > 1 ? ['seats', at] : ['seats'], () => this.table(inputs, ruleSet)),
    );
    const [firstSpecs, otherSpecs] = [tables.map(([first]) => first), tables.flatMap((specs) => specs.slice(1))];
    const firsts = this.sweeper('strategy', firstSpecs);
    const others = this.sweeper('opponent', otherSpecs);
    const lineups = new Map<string, Lineup>();
    for (const specs of tables) {
      const labels = specs.map(({ label }) => label);
      this.seats.set(keyOf(labels), labels);
      for (const rest of others(specs.slice(1))) {
        for (const first of firsts(specs.slice(0, 1))) {
          const lineup = [...first.lineup, ...rest.lineup];
          lineups.set(String(lineup), { lineup, swept: { ...first.swept, ...rest.swept } });
          requireCellCount(lineups.size);
        }
      }
    }
    return [...lineups.values()];
  }

  private table(inputs: StrategyInput[], ruleSet: RuleSet): StrategySpec[] {
    const { players } = ruleSet.play;
    if (inputs.length !== players) {
      const advice = 'players' in ruleSet.rules ? `, or use --set players=${inputs.length}` : '';
      const hasNumbers = inputs.some((input) => /^\d+$/.test(String(input)));
      const brackets = hasNumbers ? ' Put an action that has commas in [brackets].' : '';
      throw new InputError(
        `--seats names ${grouped(inputs.length)} ${inputs.length === 1 ? 'strategy' : 'strategies'}, but ${ruleSet.game.name} has ` +
          `${plural(players, 'player')} under these rules. Give one for each player${advice}.${brackets}`,
      );
    }
    return inputs.map((input) => {
      const specs = this.reader.read(input, ruleSet);
      if (specs.length === 1) return specs[0];
      throw new InputError(`A seat takes one strategy, and ${quoted(input)} stands for ${grouped(specs.length)}.`);
    });
  }

  /** Each strategy against each opponent, or in a round robin. */
  private met(ruleSet: RuleSet): Lineup[] {
    const { experiment } = this;
    const { players } = ruleSet.play;
    const firsts = this.entrants('strategy', ruleSet);
    if (experiment.roundRobin) return about(['roundRobin'], () => this.roundRobin(firsts, ruleSet));
    if (players === 1) {
      if (!experiment.opponents?.length) return firsts;
      refuse('opponents', `${ruleSet.game.name} has one player, so there is no opponent. Leave it out.`);
    }
    const others = this.entrants('opponent', ruleSet);
    requireCellCount(firsts.length * others.length);
    return others.flatMap((other) =>
      firsts.map((first) => ({
        lineup: [...first.lineup, ...new Array<number>(players - 1).fill(other.lineup[0])],
        swept: { ...first.swept, ...other.swept },
      })),
    );
  }

  private withoutDecisions({ game: { name } }: RuleSet): Lineup[] {
    const { strategies, opponents, roundRobin, sweep, seats, ban } = this.experiment;
    if (seats?.length || ban?.length) {
      const key = seats?.length ? 'seats' : 'ban';
      refuse(key, `${name} has no decisions, so it takes no --${key}. Leave it out.`);
    }
    if (strategies?.length || opponents?.length || roundRobin || Object.keys(sweep ?? {}).some(isParameterSweep)) {
      const where = strategies?.length ? 'strategies' : opponents?.length ? 'opponents' : 'game';
      refuse(where, `${name} has no decisions, so it takes no strategy or opponent. Leave them out.`);
    }
    return [{ lineup: [], swept: {} }];
  }

  private roundRobin(entrants: Lineup[], { game, play: { players } }: RuleSet): Lineup[] {
    if (this.experiment.opponents?.length)
      throw new InputError('In a round robin the strategies meet each other. Leave the opponents out.');
    if (entrants.length < 2) throw new InputError('A round robin needs two strategies or more.');
    if (players === 1)
      throw new InputError(
        `${game.name} has one player, so nobody meets. Leave --round-robin out to compare the strategies.`,
      );
    requireOwnMeasure(this.experiment, game, players);
    return roundRobinTables(entrants.length, players).map((table) => ({
      lineup: table.map((entrant) => entrants[entrant].lineup[0]),
      swept: {},
    }));
  }

  /** Each as a line-up of one. */
  private entrants(side: Side, ruleSet: RuleSet): Lineup[] {
    const key = SIDES[side];
    const given = this.experiment[key];
    const inputs = given?.length ? given : [this.defaultFor(side)];
    const specs = inputs.flatMap((input, at) => about([key, at], () => this.reader.read(input, ruleSet)));
    const sweep = this.sweeper(side, specs);
    const entrants = new Map<number, Lineup>();
    for (const { lineup, swept } of specs.flatMap((spec) => sweep([spec]))) {
      const [index] = lineup;
      this.named[key].add(this.strategies[index].label);
      if (!entrants.has(index)) entrants.set(index, { lineup, swept });
    }
    return [...entrants.values()];
  }

  /** Takes some of a side's `specs` through the sweeps of their parameters, together. */
  private sweeper(side: Side, specs: StrategySpec[]): (some: StrategySpec[]) => Lineup[] {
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

    return (some) =>
      Array.from(grid(values.filter(([name]) => some.some((spec) => follows(spec, name)))), (point) => {
        const changes = Object.entries(point);
        const lineup = some.map((spec) => {
          const own = changes.filter(([name]) => follows(spec, name));
          return about([SIDES[side]], () =>
            this.number(own.length > 0 ? this.reader.withParameters(spec, Object.fromEntries(own)) : spec),
          );
        });
        return { lineup, swept: Object.fromEntries(changes.map(([name, value]) => [`${side}.${name}`, value])) };
      });
  }

  private defaultFor(side: Side): string {
    if (!this.experiment.solving) return Object.keys(this.reader.catalogue)[0];
    return side === 'strategy' && this.experiment.opponents?.length ? 'best-response' : 'optimal';
  }

  private number(spec: StrategySpec): number {
    const known = cached(this.indexByLabel, spec.label, () => this.strategies.push(spec) - 1);
    if (keyOf(this.strategies[known]) === keyOf(spec)) return known;
    throw new InputError(`Two different strategies are called ${quoted(spec.label)}. Rename one.`);
  }
}
