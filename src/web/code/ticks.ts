/**
 * Nothing can interrupt a Web Worker and tell where it was, so users' code is made to look at the clock itself: every
 * loop and function counts down, and now and then calls `__tick`.
 */
import type { AnyNode } from 'acorn';

const LOOPS = ['ForStatement', 'ForInStatement', 'ForOfStatement', 'WhileStatement', 'DoWhileStatement'];

export function* nodesIn(root: AnyNode): Generator<AnyNode> {
  const waiting: unknown[] = [root];
  while (waiting.length > 0) {
    const next = waiting.pop();
    if (typeof next !== 'object' || next === null) continue;
    if ('type' in next) yield next as AnyNode;
    for (const inner of Object.values(next)) waiting.push(inner);
  }
}

/** Lines stay where they are. `above` is how many lines of the bundle come before this code. */
export function withTicks(code: string, program: AnyNode, above: number): string {
  const insertions: [at: number, text: string][] = [];
  for (const node of nodesIn(program)) {
    const isLoop = LOOPS.includes(node.type);
    if (!isLoop && !/Function(Declaration|Expression)$/.test(node.type)) continue;
    const { body } = node as { body: AnyNode };
    const tick = `--__fuel<0&&(__fuel=__tick(${above + (node.loc?.start.line ?? 0)},${isLoop}))`;
    if (body.type === 'BlockStatement') insertions.push([body.start + 1, `${tick};`]);
    else if (isLoop) insertions.push([body.start, `{${tick};`], [body.end, '}']);
    else insertions.push([body.start, `(${tick},`], [body.end, ')']);
  }
  // Where an arrow function and a loop's body end together, the function is the inner one.
  insertions.sort(([a, one], [b, other]) => a - b || Number(other === ')') - Number(one === ')'));
  const pieces = insertions.map(([at, text], index) => code.slice(insertions[index - 1]?.[0] ?? 0, at) + text);
  return pieces.join('') + code.slice(insertions.at(-1)?.[0] ?? 0);
}
