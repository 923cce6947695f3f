import { largestOf } from '../components.js';
import { commonRatio } from '../geometric.js';
import type { Sliced, Work } from '../work.js';
import type { Chain } from './chain.js';

/** What is left circling in a component, as a part of what entered it, when it counts as drained. */
const DRAINED = 1e-16;
const SWEEPS_BEFORE_ELIMINATION = 500;
const MOST_ELIMINATED = 1500;

/** Passes each member's `flow` on along its edges, and returns what has come back into the component. */
function sweep(graph: Chain['graph'], members: Int32Array, flow: Float64Array, visits: Float64Array): number {
  const { firstEdge, targets, chances } = graph;
  for (let at = 0; at < members.length; at++) {
    const node = members[at];
    if (flow[node] === 0) continue;
    // Summing the ways out, rather than taking the way back from 1, stays exact when leaving is very unlikely.
    let leaving = 0;
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++)
      if (targets[edge] !== node) leaving += chances[edge];
    const stays = flow[node] / leaving;
    visits[node] += stays;
    flow[node] = 0;
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      if (targets[edge] >= 0 && targets[edge] !== node) flow[targets[edge]] += stays * chances[edge];
    }
  }
  return total(members, flow);
}

function total(members: Int32Array, flow: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < members.length; at++) sum += flow[members[at]];
  return sum;
}

/** Solves a component that drains too slowly to sweep, by Gaussian elimination without subtraction (GTH). */
function eliminate(graph: Chain['graph'], members: Int32Array, flow: Float64Array, visits: Float64Array): void {
  const { firstEdge, targets, chances } = graph;
  const places = new Map(Array.from(members, (node, place) => [node, place]));
  const size = members.length;
  const entering = Float64Array.from(members, (node) => flow[node]);
  // The last column is the chance of leaving the component.
  const rows = Array.from(members, (node) => {
    const row = new Float64Array(size + 1);
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++)
      row[places.get(targets[edge]) ?? size] += chances[edge];
    return row;
  });
  const leaving = new Float64Array(size);
  for (let last = size - 1; last >= 0; last--) {
    const row = rows[last];
    leaving[last] = row.subarray(0, last).reduce((sum, chance) => sum + chance, row[size]);
    for (let other = 0; other < last; other++) {
      entering[other] += (entering[last] * row[other]) / leaving[last];
      const through = rows[other][last] / leaving[last];
      if (through === 0) continue;
      for (let column = 0; column < last; column++) rows[other][column] += through * row[column];
      rows[other][size] += through * row[size];
    }
  }
  members.forEach((node, place) => {
    for (let other = 0; other < place; other++) entering[place] += entering[other] * rows[other][place];
    entering[place] /= leaving[place];
    visits[node] += entering[place];
    flow[node] = 0;
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      if (targets[edge] >= 0 && !places.has(targets[edge])) flow[targets[edge]] += entering[place] * chances[edge];
    }
  });
}

/** Expected visits to each node, for `flow` entering at each. What reaches a node that cannot end stays in `flow`. */
export function* visitsFor(chain: Chain, flow: Float64Array, work: Work): Sliced<Float64Array> {
  const { graph, order, starts, canEnd } = chain;
  const visits = new Float64Array(graph.nodes);
  const count = starts.length - 1;
  const before = new Float64Array(largestOf({ count, starts }));
  const after = new Float64Array(before.length);
  const gather = (members: Int32Array, into: Float64Array): Float64Array => {
    for (let at = 0; at < members.length; at++) into[at] = flow[members[at]];
    return into;
  };
  let arithmetic = work.budget.arithmetic;
  const edgesPerNode = graph.targets.length / graph.nodes;
  for (let component = 0; component < count; component++) {
    const members = order.subarray(starts[component], starts[component + 1]);
    const entered = canEnd[members[0]] ? total(members, flow) : 0;
    for (let circling = entered, sweeps = 0; circling > entered * DRAINED && circling > 1e-300; sweeps++) {
      if (sweeps === SWEEPS_BEFORE_ELIMINATION && members.length <= MOST_ELIMINATED)
        eliminate(graph, members, flow, visits);
      gather(members, before);
      circling = sweep(graph, members, flow, visits);
      const ratio = commonRatio(gather(members, after), before, members.length, entered * DRAINED);
      if (ratio !== undefined && circling > 0) {
        // One sweep stands for all that are to come, so what it sends back has been counted.
        for (const node of members) flow[node] /= 1 - ratio;
        sweep(graph, members, flow, visits);
        for (const node of members) flow[node] = 0;
        circling = 0;
      }
      arithmetic -= members.length * edgesPerNode;
      if (arithmetic < 0) work.refuse('it circles among many states for too long');
      if (work.isDue(members.length / 16, 'Adding up chances', component + 1, count)) yield;
    }
  }
  return visits;
}
