import { type AnyNode, type Function as FunctionNode, type Pattern, parseExpressionAt } from 'acorn';
import { unsupported } from '../refusal.js';

export interface Parsed {
  node: FunctionNode;
  /** The function's own text, and how far the positions in `node` lie past it. */
  source: string;
  shift: number;
}

const known = new Map<string, Parsed | undefined>();

function parse(source: string): Parsed | undefined {
  const options = { ecmaVersion: 'latest' } as const;
  for (const [before, after] of [
    ['(', ')'],
    ['({', '})'],
  ]) {
    try {
      const found = parseExpressionAt(before + source + after, 0, options);
      const [method] = found.type === 'ObjectExpression' ? found.properties : [];
      const node = method?.type === 'Property' ? method.value : found;
      if ('params' in node) return { node, source, shift: before.length };
    } catch {
      // A method is no expression on its own, and a built-in function has no text at all.
    }
  }
  return undefined;
}

export function parsed(callee: () => unknown): Parsed {
  const source = Function.prototype.toString.call(callee);
  if (!known.has(source)) known.set(source, parse(source));
  return known.get(source) ?? unsupported(`it calls ${callee.name || 'a function that has no text'}`);
}

export function namesIn(pattern: Pattern | null): string[] {
  if (pattern?.type === 'Identifier') return [pattern.name];
  if (pattern?.type === 'ArrayPattern') return pattern.elements.flatMap(namesIn);
  if (pattern?.type === 'ObjectPattern')
    return pattern.properties.flatMap((each) => namesIn(each.type === 'Property' ? each.value : each));
  if (pattern?.type === 'AssignmentPattern') return namesIn(pattern.left);
  return pattern?.type === 'RestElement' ? namesIn(pattern.argument) : [];
}

function varsIn(node: unknown): string[] {
  if (typeof node !== 'object' || node === null || 'params' in node) return [];
  const each = node as AnyNode;
  const own =
    each.type === 'VariableDeclaration' && each.kind === 'var'
      ? each.declarations.flatMap(({ id }) => namesIn(id))
      : [];
  return [...own, ...Object.values(node).flatMap(varsIn)];
}

const hoisted = new WeakMap<FunctionNode, string[]>();

/** The names that a function declares with `var`, wherever in it. */
export function varsOf(node: FunctionNode): string[] {
  return hoisted.get(node) ?? (hoisted.set(node, varsIn(node.body)).get(node) as string[]);
}
