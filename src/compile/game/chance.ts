/** Rolls, picks and cards. Each turns the same words into the same outcomes as the engine does. */
import { Dice } from '../../engine/dice/dice.js';
import { boundsOf } from '../../engine/dice/lookup.js';
import { MOST_EXACT_TOTAL } from '../../engine/dice/pick.js';
import { highOf, isInt, LEAST_INT, type Node, type Num } from '../graph.js';
import { unsupported } from '../refusal.js';
import { forEach } from '../trace/arrays.js';
import type { Call } from '../trace/builtins.js';
import type { Lanes } from '../trace/lanes.js';
import { asList, itemAt, listOf, within, written } from '../trace/objects.js';
import { binary, tabulated } from '../trace/operators.js';
import { alternatives, List, NEVER, type Value } from '../trace/values.js';
import { fairFace } from './fair-face.js';
import type { Source, TracedStreams } from './streams.js';

/** Up to here a comparison for each outcome is quicker than a table. */
const MOST_COMPARED = 6;
const MOST_OUTCOMES = 20_000;
const DEEPEST_CHAIN = 3;
const WORDS = 2 ** 32;

export class Chance {
  private depth = 0;

  constructor(
    private readonly lanes: Lanes,
    private readonly streams: TracedStreams,
    private readonly call: Call,
  ) {}

  roll(given: Value, source: Source): Value {
    const { lanes } = this;
    const dice = lanes.reached(
      lanes.each(given, (each) => (each instanceof Dice ? each : unsupported('it rolls something that is no dice'))),
    );
    const isWhole = (each: Value) => (each as Dice<unknown>).rollsWhole();
    const whole = lanes.where(dice, isWhole);
    const atOnce = lanes.under(whole, () => this.draw(lanes.narrowed(dice, isWhole), this.streams.word(source)));
    const inParts = lanes.under(lanes.graph.not(whole), () =>
      lanes.branch(
        lanes.narrowed(dice, (each) => !isWhole(each)),
        (each) => this.rollParts(each as Dice<unknown>, source),
      ),
    );
    return lanes.reached(lanes.select(whole, atOnce, inParts));
  }

  pick(given: Value, source: Source): Num {
    const { lanes } = this;
    const { graph } = lanes;
    const list = asList(lanes, given);
    let total: Num = 0;
    const sums = forEach(lanes, list, (item) => lanes.number(item)).map((weight, at) => {
      const counted = weight === NEVER ? 0 : graph.select(within(lanes, at, list), weight as Num, 0);
      lanes.doubt(graph.compare('lt', counted, 0), 'a weight is below 0');
      total = graph.arithmetic('add', total, counted);
      return total;
    });
    lanes.doubt(
      graph.not(graph.and(graph.compare('lt', 0, total), graph.compare('lt', total, Infinity))),
      'no weight is above 0',
    );
    const word = this.streams.word(source);
    const bounds = sums.map((sum) => graph.arithmetic('mul', graph.arithmetic('div', sum, total), WORDS));
    if (bounds.every((bound) => typeof bound === 'number')) {
      const places = [...bounds.keys()];
      return total === 0 ? 0 : lanes.number(this.among(word, 0, bounds.map(Math.floor), places));
    }
    const above = graph.arithmetic('add', this.unsigned(word), 1);
    const countBelow = (numbers: Num[], limit: Num) =>
      numbers
        .slice(0, -1)
        .reduce<Num>(
          (count, each) => graph.arithmetic('add', count, lanes.number(graph.compare('lt', each, limit))),
          0,
        );
    if (!sums.every(isInt) || highOf(total) > MOST_EXACT_TOTAL) return countBelow(bounds, above);
    const share = graph.arithmetic('mul', graph.arithmetic('mul', above, 1 / WORDS), total);
    return countBelow(sums, graph.truncated(graph.rounded('ceil', share) as Node));
  }

  deal(cards: Value, source: Source): Value {
    const { lanes } = this;
    const { graph } = lanes;
    return lanes.branch(cards, (list) => {
      if (!(list instanceof List) || list.items.length === 0)
        return unsupported('it deals from something that is no list of cards in the state');
      const length = lanes.integer(lanes.seen(list.length));
      lanes.doubt(graph.compare('lt', length, 1), 'no card is left to deal');
      const scaled = graph.arithmetic(
        'mul',
        graph.arithmetic('mul', this.unsigned(this.streams.word(source)), length),
        1 / WORDS,
      );
      const place = typeof scaled === 'number' ? 0 : graph.truncated(scaled, 0, list.items.length - 1);
      const card = itemAt(lanes, list, place);
      for (let at = 0; at < list.items.length - 1; at++) {
        lanes.under(graph.compare('lt', place, at + 1), () => {
          list.items[at] = written(lanes, list.born, list.items[at + 1], list.items[at]);
        });
      }
      list.length = written(lanes, list.born, binary(lanes, '-', length, 1), list.length);
      return card;
    });
  }

  shuffle(cards: Value, source: Source): Value {
    const { lanes } = this;
    if (!(cards instanceof List) || typeof cards.length !== 'number')
      return unsupported('it shuffles a list whose length differs from game to game');
    const left = listOf(lanes, cards.items.slice(0, cards.length));
    for (let at = 0; at < cards.length; at++) {
      const card = left.items.length === 1 ? left.items[0] : this.deal(left, source);
      left.items.pop();
      cards.items[at] = written(lanes, cards.born, card, cards.items[at]);
    }
    return cards;
  }

  private rollParts({ recipe }: Dice<unknown>, source: Source): Value {
    if (recipe.kind === 'combined')
      return this.call(
        recipe.merge,
        recipe.parts.map((part) => this.roll(part, source)),
        recipe,
      );
    if (recipe.kind !== 'chained' || this.depth === DEEPEST_CHAIN)
      return unsupported('dice call for more dice too often');
    const next = tabulated(this.lanes, [this.roll(recipe.first, source)], ([outcome]) => recipe.next(outcome));
    this.depth++;
    try {
      return this.roll(next, source);
    } finally {
      this.depth--;
    }
  }

  private draw(dice: Value, word: Node): Value {
    const distinct = [...new Set(alternatives(dice))] as Dice<unknown>[];
    const tables = distinct.map((each) => each.distribution());
    if (tables.reduce((sum, { outcomes }) => sum + outcomes.length, 0) > MOST_OUTCOMES)
      unsupported('dice have too many outcomes');
    const which = this.lanes.numbered(dice, (each) => distinct.indexOf(each as Dice<unknown>));
    return this.among(
      word,
      which,
      tables.flatMap((table) => [...boundsOf(table)]),
      tables.flatMap(({ outcomes }) => outcomes),
    );
  }

  /** The bounds of each die rise to 2^32. */
  private among(word: Node, die: Num, allBounds: readonly number[], allOutcomes: readonly Value[]): Value {
    const { lanes } = this;
    const { graph } = lanes;
    const single = typeof die === 'number';
    const possible = (_: unknown, at: number) => allBounds[at] > 0 && allBounds[at] !== allBounds[at - 1];
    // Only a pick has weights of 0. Among several dice, 2^32 twice in a row is a die with one outcome.
    const [bounds, outcomes] = single
      ? [allBounds.filter(possible), allOutcomes.filter(possible)]
      : [allBounds, allOutcomes];
    const fair = single ? fairFace(graph, word, bounds) : undefined;
    if (fair !== undefined) return lanes.choice(fair, outcomes);
    if (!single || bounds.length > MOST_COMPARED)
      return lanes.choice(graph.node('int', 'draw', [word, die], 0, bounds.length - 1, bounds), outcomes);
    const signed = graph.bitwise('xor', word, LEAST_INT);
    const passed = bounds.slice(0, -1).map((bound) => lanes.number(graph.compare('lt', bound - 1 + LEAST_INT, signed)));
    return lanes.choice(
      passed.reduce((sum, one) => graph.arithmetic('add', sum, one), 0),
      outcomes,
    );
  }

  private unsigned(word: Node): Num {
    const { graph } = this.lanes;
    return graph.arithmetic('sub', graph.bitwise('xor', word, LEAST_INT), LEAST_INT);
  }
}
