import { BOTH, type Graph, GraphBuilder, NOBODY } from '../graph.js';

/** What the open seats of a graph do. */
export interface Plays {
  /** By node with one mover: the index of its action. */
  picks: Int32Array;
  /** By node where both move: each seat's weights. */
  mixes: Map<number, readonly [Float64Array, Float64Array]>;
}

/** A seat's actions at a node, by index, with their weights; undefined if it has no open decision there. */
export function weightsAt(graph: Graph, plays: Plays, node: number, seat: number): [number, number][] | undefined {
  if (graph.movers[node] === seat) return [[plays.picks[node], 1]];
  const mix = plays.mixes.get(node)?.[seat];
  return mix && [...mix.entries()].filter(([, weight]) => weight > 0);
}

/** Without simultaneous moves, holding a seat only leaves choices out, so the edges are shared and not copied. */
function withoutOtherChoices(graph: Graph, picks: Int32Array, open: number): Graph {
  const [movers, firstChoice, endChoice] = [graph.movers.slice(), graph.firstChoice.slice(), graph.endChoice.slice()];
  for (let node = 0; node < graph.nodes; node++) {
    if (movers[node] === open) continue;
    movers[node] = NOBODY;
    firstChoice[node] += picks[node];
    endChoice[node] = firstChoice[node] + 1;
  }
  return { ...graph, movers, firstChoice, endChoice };
}

/** The same nodes, with every seat but `open` held to `plays`. */
export function heldTo(graph: Graph, plays: Plays, open: number = NOBODY): Graph {
  if (plays.mixes.size === 0) return withoutOtherChoices(graph, plays.picks, open);
  const { movers, columns, firstChoice, endChoice, firstEdge, targets, chances, lengths, counts, width } = graph;
  const builder = new GraphBuilder(width);
  const copy = (choice: number, weight: number): void => {
    builder.addCounts(counts, weight, choice * width);
    for (let edge = firstEdge[choice]; edge < firstEdge[choice + 1]; edge++) {
      builder.addEdge(targets[edge], weight * chances[edge], lengths[edge]);
    }
  };
  for (let node = 0; node < graph.nodes; node++) {
    const first = firstChoice[node];
    const count = endChoice[node] - first;
    const isOpen = open !== NOBODY && (movers[node] === open || movers[node] === BOTH);
    builder.addNode(isOpen ? open : NOBODY, 1);
    if (movers[node] !== BOTH) {
      for (let choice = 0; choice < count; choice++) {
        if (!isOpen && choice !== plays.picks[node]) continue;
        builder.addChoice();
        copy(first + choice, 1);
      }
      continue;
    }
    const held = [0, 1].map((seat) => weightsAt(graph, plays, node, seat) ?? []);
    const options = open === NOBODY ? 1 : open === 0 ? count / columns[node] : columns[node];
    for (let option = 0; option < options; option++) {
      if (open !== NOBODY) held[open] = [[option, 1]];
      builder.addChoice();
      for (const [row, one] of held[0])
        for (const [column, two] of held[1]) copy(first + row * columns[node] + column, one * two);
    }
  }
  return builder.build(graph.endings);
}
