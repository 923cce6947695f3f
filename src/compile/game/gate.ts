/** Finds the code that only the end of a game needs, so that a vector in which no game gets there can skip it. */
import { type Bool, conditionsOf, type Graph, Node, type Num } from '../graph.js';
import type { Kernel } from './columns.js';

/** Fewer nodes than this cost less than a branch that the processor cannot foresee. */
const FEWEST_SKIPPED = 40;

type Operand = Num | Bool;

/** Every node that these values depend on, with those that use it. */
export function usersOf(values: Iterable<Operand>): Map<Node, Node[]> {
  const users = new Map([...values].filter((value) => value instanceof Node).map((node) => [node, [node]]));
  for (const node of users.keys()) {
    for (const arg of node.args) if (arg instanceof Node) users.get(arg)?.push(node) ?? users.set(arg, [node]);
  }
  return users;
}

/** Makes a function that gives each value as it is where `gate` does not hold. */
function outside(graph: Graph, gate: Node): (value: Operand) => Operand {
  const known = new Map<Node, Operand>([[gate, false]]);
  const simpler = (node: Node): Operand => {
    const [a, b, c] = node.args;
    if (node.op === 'select') return graph.select(of(a) as Bool, of(b), of(c));
    if (node.op === 'not') return graph.not(of(a) as Bool);
    if (node.kind === 'bool' && (node.op === 'and' || node.op === 'or'))
      return graph[node.op](of(a) as Bool, of(b) as Bool);
    return (node.op === 'add' || node.op === 'xor') && node.kind === 'int' && of(b) === 0 ? of(a) : node;
  };
  const of = (value: Operand): Operand =>
    value instanceof Node ? (known.get(value) ?? (known.set(value, simpler(value)).get(value) as Operand)) : value;
  return of;
}

/** `endings` are the games that come to each ending. They all pass the gate, which not all games under way do. */
export function gated(graph: Graph, kernel: Kernel, endings: readonly Bool[], underWay: Bool): Kernel {
  const [first = [], ...others] = endings.map(conditionsOf);
  const parting = first.findIndex((condition, at) => others.some((other) => other[at] !== condition));
  const gate = first.slice(0, parting < 0 ? undefined : parting).reduce((all, one) => graph.and(all, one), true);
  if (!(gate instanceof Node) || gate === underWay || !graph.isRoomy) return kernel;
  const without = outside(graph, gate);
  const { floats } = kernel;
  const usual = (column: number, value: Operand) =>
    floats.has(column) ? graph.float(without(value) as Num) : without(value);
  const stores = new Map([...kernel.stores].map(([column, value]) => [column, usual(column, value)]));
  if (usersOf(kernel.stores.values()).size - usersOf([gate, ...stores.values()]).size < FEWEST_SKIPPED) return kernel;
  const rest = new Map([...kernel.stores].filter(([column, value]) => !Object.is(stores.get(column), value)));
  return { floats, stores, gate: { when: gate, stores: rest } };
}
