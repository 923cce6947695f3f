import type { Bool, Num } from '../graph.js';
import { unsupported } from '../refusal.js';
import type { Lanes } from './lanes.js';
import { NEVER, type Value } from './values.js';

/**
 * Puts each item in its place by counting those that go before it. Like V8, it only asks whether a later item goes
 * before an earlier one. Where the answers fit one order, every way of sorting finds that one.
 */
export function inOrder(
  lanes: Lanes,
  items: readonly Value[],
  goesBefore: (later: number, earlier: number) => Bool,
): Value[] {
  const { graph, effects } = lanes;
  const places: Num[] = [...items.keys()];
  for (let later = 1; later < items.length; later++) {
    for (let earlier = 0; earlier < later; earlier++) {
      const passes = lanes.number(goesBefore(later, earlier));
      places[earlier] = graph.arithmetic('add', places[earlier], passes);
      places[later] = graph.arithmetic('sub', places[later], passes);
    }
  }
  if (lanes.effects !== effects) unsupported('it rolls while it sorts');
  // Any circle among the answers brings the places closer together.
  const squares = (numbers: Num[]) =>
    numbers.reduce((sum, each) => graph.arithmetic('add', sum, graph.arithmetic('mul', each, each)), 0);
  if (items.length > 2)
    lanes.doubt(
      graph.compare('lt', squares(places), squares([...items.keys()])),
      'the order of a sort goes round in a circle',
    );
  return items.map((_, place) =>
    items.reduce((rest, item, at) => lanes.select(graph.compare('eq', places[at], place), item, rest), NEVER),
  );
}
