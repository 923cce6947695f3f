/**
 * The solver runs steps and strategies out of order, on copies of states. That is sound only if they depend on nothing
 * but what they are given, which a variable that is reset for each game breaks without a simulation ever noticing.
 */
import { type AnyPlayer, seeingState } from '../../engine/ask.js';
import { BaseTable } from '../../engine/base-table.js';
import { UNDER_WAY } from '../../engine/ending.js';
import { luckFrom } from '../../engine/game-table.js';
import { copyData, isObject, keyOf } from '../../engine/plain-data.js';
import { beat } from '../../engine/pulse.js';
import { Streams } from '../../engine/random/streams.js';
import { RuleSet } from '../../engine/ruleset.js';
import type { Choose, Luck } from '../../engine/strategy.js';
import { quoted } from '../../engine/words.js';
import type { Cell, Plan, StrategySpec } from '../../experiment/experiment.js';
import { playerFor } from '../../experiment/players.js';
import type { Sources } from '../../experiment/sources.js';
import { noted, Remembering } from './remembering.js';

const GAMES = 40;
const MOST_STEPS = 4000;
const MOST_MILLISECONDS = 400;

/** Something that was done in a game, and can be done again from what it was given. */
interface Deed {
  result: string;
  again(): unknown;
  complaint: string;
}

/** Gives the same answers again, in order, and uses them up. */
class Repeating extends BaseTable {
  draws: unknown[] = [];
  actions: unknown[] = [];

  roll = <T>(): T => this.draws.shift() as T;
  pick = (): number => this.roll();
  ask = (): unknown => this.actions.shift();
  askAll = (): unknown[] => this.actions.splice(0, this.players);
  count = (): void => {};
}

function remembered(choose: Choose<unknown, unknown>, label: string, ruleSet: RuleSet, deeds: Deed[]): AnyPlayer {
  const complaint = `The strategy ${quoted(label)} chose differently when asked again in the same position, so it remembers something. A strategy with memory needs eachGame(), and can be run but not worked out exactly.`;
  return (view, seat, luck) => {
    const [seen, draws] = [copyData(view), [] as unknown[]];
    const noting: Luck = {
      roll: (dice) => noted(draws, luck.roll(dice)),
      pick: (weights) => noted(draws, luck.pick(weights)),
    };
    const action = choose(view, seat, luckFrom(noting));
    deeds.push({
      result: keyOf(action),
      complaint,
      again: () => choose(copyData(seen), seat, luckFrom(Object.assign(new Repeating(ruleSet), { draws }))),
    });
    return action;
  };
}

const NOT_FROM_THE_STATE =
  'A step went differently when it was run again from a copy of its state, with the same dice and actions. It depends on a variable outside the state, which the solver cannot see. Move that into the state.';
const BY_IDENTITY = ' Or it looks its action up by identity, as indexOf does: compare the fields instead.';

function rememberStep(match: Remembering): Deed {
  const { ruleSet } = match;
  const before = copyData(match.state);
  match.takeStep();
  const { actions, draws } = match;
  return {
    result: keyOf([match.state, match.ending()]),
    complaint: NOT_FROM_THE_STATE + (actions.some(isObject) ? BY_IDENTITY : ''),
    again() {
      const [state, table] = [copyData(before), Object.assign(new Repeating(ruleSet), { actions, draws })];
      ruleSet.play.step(state, table.table, ruleSet.play.notes?.());
      return [state, table.ending()];
    },
  };
}

function repeats({ again, result }: Deed): boolean {
  try {
    return keyOf(again()) === result;
  } catch {
    // It did not throw the first time, so it has gone another way.
    return false;
  }
}

/** Inside the guard: plays some games, repeats their steps and decisions backwards, and faults any that differs. */
export function checkOutOfOrder(plan: Plan, cell: Cell, lineup: readonly StrategySpec[], sources: Sources): void {
  const deeds: Deed[] = [];
  const ruleSet = new RuleSet(sources.game(plan.game), cell.rules);
  const players = lineup.map((spec) => {
    const player = playerFor(spec, ruleSet, sources, plan.prepared);
    return typeof player === 'function' && !seeingState.has(player)
      ? remembered(player, spec.label, ruleSet, deeds)
      : player;
  });
  const match = new Remembering(ruleSet, players, new Streams('out of order'));
  const until = performance.now() + MOST_MILLISECONDS;
  for (let number = 1; number <= GAMES; number++) {
    beat();
    match.begin(number, 0);
    while (match.result === UNDER_WAY && match.steps < MOST_STEPS) deeds.push(rememberStep(match));
    if (deeds.length >= MOST_STEPS || performance.now() >= until) break;
  }
  for (const deed of deeds.toReversed()) {
    beat();
    if (!repeats(deed)) throw sources.guard.fault(deed.complaint);
  }
}
