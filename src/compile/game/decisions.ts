/** `table.ask`, with the strategy inlined and its action checked, as engine/ask.ts does it. */
import { type AnyPlayer, hasMemory, seeingState } from '../../engine/ask.js';
import { Dice } from '../../engine/dice/dice.js';
import { remembering } from '../../engine/memo.js';
import { isObject, sameData } from '../../engine/plain-data.js';
import { strategyStream } from '../../engine/random/stream.js';
import type { RuleSet } from '../../engine/ruleset.js';
import { listings } from '../../engine/strategy.js';
import type { Bool } from '../graph.js';
import { unsupported } from '../refusal.js';
import { forEach } from '../trace/arrays.js';
import { keysOf } from '../trace/keys.js';
import type { Lanes } from '../trace/lanes.js';
import { asList, fieldsOf, get, within } from '../trace/objects.js';
import { equal, followOneIndex, tabulated } from '../trace/operators.js';
import type { Tracer } from '../trace/tracer.js';
import { alternatives, Callable, Choice, isList, isOwned, NEVER, type Value } from '../trace/values.js';
import type { Chance } from './chance.js';
import { lookUpState } from './listing.js';
import { sourceOf } from './seats.js';

const isData = (value: Value): boolean =>
  isOwned(value) || (isObject(value) && [Object.prototype, Array.prototype].includes(Object.getPrototypeOf(value)));

/** `sameData`, on traced values. */
function alike(lanes: Lanes, a: Value, b: Value): Bool {
  const { graph } = lanes;
  if (followOneIndex([a, b])) return lanes.truth(tabulated(lanes, [a, b], ([x, y]) => sameData(x, y)));
  if (![a, b].every((each) => alternatives(each).some(isData))) return equal(lanes, a, b);
  const all = (parts: Value[]) =>
    parts.reduce<Bool>((so, part) => graph.and(so, part !== NEVER && (part as Bool)), true);
  if ([a, b].every((each) => alternatives(each).every(isList))) {
    const [x, y] = [asList(lanes, a), asList(lanes, b)];
    const items = forEach(lanes, x, (item, at) => alike(lanes, item, get(lanes, y, at)));
    return all([
      equal(lanes, x.length, y.length),
      ...items.map((same, at) => lanes.select(within(lanes, at, x), same, true)),
    ]);
  }
  if (a instanceof Choice) return lanes.truth(lanes.branch(a, (each) => alike(lanes, b, each)));
  if (b instanceof Choice) return lanes.truth(lanes.branch(b, (each) => alike(lanes, a, each)));
  return (
    isList(a) === isList(b) &&
    all([...new Set([...keysOf(a), ...keysOf(b)])].map((key) => alike(lanes, get(lanes, a, key), get(lanes, b, key))))
  );
}

/** Stands for all the players that take one action every time, whose actions make one table. */
const STEADY = Symbol('steady');

const isSteady = (player: Value): boolean =>
  player instanceof Dice && player.rollsWhole() && player.distribution().outcomes.length === 1;

export class Decisions {
  constructor(
    private readonly lanes: Lanes,
    private readonly tracer: Tracer,
    private readonly chance: Chance,
    private readonly ruleSet: RuleSet,
  ) {
    tracer.standInFor = (callee) => {
      if (remembering.has(callee))
        return (args) => tabulated(lanes, args, (given) => (callee as (...given: Value[]) => Value)(...given));
      const listing = listings.get(callee);
      if (listing !== undefined) return ([state]) => lookUpState(lanes, listing, state);
      const checksList = callee === ruleSet.isLegal && ruleSet.play.isLegal === undefined;
      return checksList ? ([action, state, seat]) => this.isLegal(action, state, seat) : undefined;
    };
  }

  /** `players` is whoever may sit in that seat. */
  ask(players: Value, state: Value, seat: Value): Value {
    const { lanes } = this;
    const kinds = lanes.each(players, (player) => (isSteady(player) ? STEADY : player));
    return lanes.branch(kinds, (kind) => {
      const action =
        kind === STEADY
          ? lanes.each(lanes.narrowed(players, isSteady), (each) => (each as Dice<unknown>).distribution().outcomes[0])
          : this.choose(kind as AnyPlayer, state, seat);
      lanes.doubt(lanes.graph.not(this.isLegal(action, state, seat)), 'a strategy takes an illegal action');
      lanes.effects++;
      return action;
    });
  }

  private choose(player: AnyPlayer | undefined, state: Value, seat: Value): Value {
    const { lanes, chance, tracer } = this;
    const { play } = this.ruleSet;
    const source = sourceOf(lanes, seat, play.players, strategyStream);
    if (player instanceof Dice) return chance.roll(player, source);
    if (player === undefined || hasMemory(player))
      return unsupported(player ? 'a strategy has memory' : 'the game lists no actions');
    const luck = {
      roll: new Callable(([dice]) => chance.roll(dice, source)),
      pick: new Callable(([weights]) => chance.pick(weights, source)),
    };
    const view =
      play.view === undefined || seeingState.has(player) ? state : tracer.call(play.view, [state, seat], play);
    return tracer.call(player, [view, seat, fieldsOf(lanes, Object.entries(luck), true)]);
  }

  private isLegal(action: Value, state: Value, seat: Value): Bool {
    const { lanes, ruleSet, tracer } = this;
    const { isLegal, actions = [] } = ruleSet.play;
    const steady = isLegal !== undefined || typeof actions !== 'function';
    if (steady && followOneIndex([action]))
      return lanes.truth(tabulated(lanes, [action], ([each]) => ruleSet.isAlwaysLegal(each)));
    if (isLegal !== undefined) return lanes.truth(tracer.call(isLegal, [action, state, seat]));
    const list = asList(lanes, typeof actions === 'function' ? tracer.call(actions, [state, seat]) : actions);
    const matches = forEach(lanes, list, (legal) => alike(lanes, legal, action));
    return matches.reduce<Bool>(
      (any, same, at) => lanes.graph.or(any, same !== NEVER && lanes.graph.and(within(lanes, at, list), same as Bool)),
      false,
    );
  }
}
