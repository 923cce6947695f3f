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

/**
 * Tarjan's algorithm, with a stack of its own, since a game can be deeper than the call stack. It covers what can be
 * reached from the first `roots` nodes.
 */
export function componentsOf({ nodes, firstChoice, firstEdge, targets }: Graph, roots = nodes): Components {
  const [found, lowest, nextEdge, path, open, members, flowing] = Array.from(
    { length: 7 },
    () => new Int32Array(nodes),
  );
  const starts = new Int32Array(nodes + 1);
  const of = new Int32Array(nodes).fill(-1);
  let [count, visited, depth, opened, placed] = [0, 0, 0, 0, 0];
  const enter = (node: number): void => {
    found[node] = lowest[node] = ++visited;
    nextEdge[node] = firstEdge[firstChoice[node]];
    path[depth++] = open[opened++] = node;
  };
  for (let root = 0; root < roots; root++) {
    if (found[root] === 0) enter(root);
    while (depth > 0) {
      const node = path[depth - 1];
      if (nextEdge[node] < firstEdge[firstChoice[node + 1]]) {
        const target = targets[nextEdge[node]++];
        if (target >= 0 && found[target] === 0) enter(target);
        else if (target >= 0 && of[target] < 0) lowest[node] = Math.min(lowest[node], found[target]);
        continue;
      }
      if (--depth > 0) lowest[path[depth - 1]] = Math.min(lowest[path[depth - 1]], lowest[node]);
      // Nodes that are finished and not yet placed wait at the far end of the path's array.
      path[nodes - (opened - depth)] = node;
      if (lowest[node] !== found[node]) continue;
      const latest = nodes - (opened - depth);
      while (of[node] < 0) {
        members[placed] = open[--opened];
        of[members[placed++]] = count;
      }
      for (let at = starts[count]; at < placed; at++) flowing[at] = path[latest + placed - 1 - at];
      starts[++count] = placed;
    }
  }
  return { count, members, starts, flowing, of };
}
