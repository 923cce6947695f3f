import type { Graph } from './graph.js';

/** The graph's strongly connected components, each after all those that it leads to. */
export interface Components {
  count: number;
  /** The nodes, component by component; `starts` has one more item than there are components. */
  members: Int32Array;
  starts: Int32Array;
  /** The same, but within a component each node comes after those that it leads to, as far as cycles allow. */
  flowing: Int32Array;
  /** By node. */
  of: Int32Array;
}

export function membersOf({ members, starts }: Components, component: number): Int32Array {
  return members.subarray(starts[component], starts[component + 1]);
}

/** Values settle in fewer sweeps this way, but ties may fall otherwise. */
export const inFlowOrder = (components: Components): Components => ({ ...components, members: components.flowing });

export function largestOf({ count, starts }: Pick<Components, 'count' | 'starts'>): number {
  let largest = 0;
  for (let component = 0; component < count; component++)
    largest = Math.max(largest, starts[component + 1] - starts[component]);
  return largest;
}

/** Later than any node was found. */
const PLACED = 2 ** 30 - 1;

/**
 * Tarjan's algorithm, with a stack of its own, since a game can be deeper than the call stack. It covers what can be
 * reached from the first `roots` nodes.
 */
export function componentsOf({ nodes, firstChoice, endChoice, firstEdge, targets }: Graph, roots = nodes): Components {
  const [found, open, members, flowing] = Array.from({ length: 4 }, () => new Int32Array(nodes));
  // These go by depth, which keeps them in the processor's cache.
  const [path, lowest, nextEdge, endEdge] = Array.from({ length: 4 }, () => new Int32Array(nodes));
  const starts = new Int32Array(nodes + 1);
  const of = new Int32Array(nodes).fill(-1);
  let [count, visited, depth, opened, placed] = [0, 0, 0, 0, 0];
  for (let root = 0; root < roots; root++) {
    for (let entered = found[root] === 0 ? root : -1; entered >= 0 || depth > 0; ) {
      if (entered >= 0) {
        found[entered] = lowest[depth] = ++visited;
        nextEdge[depth] = firstEdge[firstChoice[entered]];
        endEdge[depth] = firstEdge[endChoice[entered]];
        path[depth++] = open[opened++] = entered;
        entered = -1;
      }
      const top = depth - 1;
      while (entered < 0 && nextEdge[top] < endEdge[top]) {
        const target = targets[nextEdge[top]++];
        const seen = target < 0 ? PLACED : found[target];
        if (seen === 0) entered = target;
        else if (seen < lowest[top]) lowest[top] = seen;
      }
      if (entered >= 0) continue;
      const node = path[--depth];
      if (depth > 0) lowest[depth - 1] = Math.min(lowest[depth - 1], lowest[depth]);
      // Nodes that are finished and not yet placed wait at the far end of the path's array.
      const latest = nodes - (opened - depth);
      path[latest] = node;
      if (lowest[depth] !== found[node]) continue;
      while (found[node] !== PLACED) {
        const member = open[--opened];
        members[placed++] = member;
        found[member] = PLACED;
        of[member] = count;
      }
      for (let at = starts[count]; at < placed; at++) flowing[at] = path[latest + placed - 1 - at];
      starts[++count] = placed;
    }
  }
  return { count, members, starts, flowing, of };
}
