import type { Graph } from './graph.js';

/** The graph's strongly connected components, each after all those that it leads to. */
export interface Components {
  count: number;
  /** The nodes, component by component; `starts` has one more item than there are components. */
  members: Int32Array;
  starts: Int32Array;
  /** By node. */
  of: Int32Array;
}

export function membersOf({ members, starts }: Components, component: number): Int32Array {
  return members.subarray(starts[component], starts[component + 1]);
}

/** Tarjan's algorithm, with a stack of its own, since a game can be deeper than the call stack. */
export function componentsOf({ nodes, firstChoice, firstEdge, targets }: Graph): Components {
  const [found, lowest, nextEdge, path, open, members] = Array.from({ length: 6 }, () => new Int32Array(nodes));
  const starts = new Int32Array(nodes + 1);
  const of = new Int32Array(nodes).fill(-1);
  let [count, visited, depth, opened, placed] = [0, 0, 0, 0, 0];
  const enter = (node: number): void => {
    found[node] = lowest[node] = ++visited;
    nextEdge[node] = firstEdge[firstChoice[node]];
    path[depth++] = open[opened++] = node;
  };
  for (let root = 0; root < nodes; root++) {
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
      if (lowest[node] !== found[node]) continue;
      while (of[node] < 0) {
        members[placed] = open[--opened];
        of[members[placed++]] = count;
      }
      starts[++count] = placed;
    }
  }
  return { count, members, starts, of };
}
