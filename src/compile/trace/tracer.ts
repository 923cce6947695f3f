import type {
  Node as AstNode,
  CallExpression,
  Expression,
  Function as FunctionNode,
  MemberExpression,
  ObjectExpression,
  Pattern,
  SpreadElement,
} from 'acorn';
import { Refusal, TOO_MUCH_CODE, unsupported } from '../refusal.js';
import { append, arrayMethod, pushAll } from './arrays.js';
import { builtIn, type Call, extremeOf } from './builtins.js';
import { collectionOf } from './collections.js';
import { assign, restOf } from './keys.js';
import type { Lanes } from './lanes.js';
import { fieldsOf, get, has, listOf, push, put } from './objects.js';
import { binary, unary } from './operators.js';
import { Scope, type ScopesOf } from './scope.js';
import { parsed, varsOf } from './source.js';
import { type Evaluator, Statements } from './statements.js';
import { alternatives, Callable, Choice, isConstant, isList, isNullish, type List, type Value } from './values.js';
import { Walk } from './walk.js';

const MOST_VISITS = 50_000;
const DEEPEST = 24;
/** What `a?.b` gives the rest of its chain where there is no `a`. */
const SKIPPED = Symbol('skipped');

/** Runs JavaScript on traced values, with every function that it calls inlined. */
export class Tracer implements Evaluator {
  private readonly statements: Statements;
  /** Real functions that the compiler knows a better way for. */
  standInFor: (callee: object) => Callable['call'] | undefined = () => undefined;
  private visits = 0;

  constructor(
    private readonly lanes: Lanes,
    private readonly scopesOf: ScopesOf,
    unsureRounds: number,
  ) {
    this.statements = new Statements(lanes, this, unsureRounds);
  }

  readonly call: Call = (callee, args, self) => {
    const { lanes } = this;
    if (callee instanceof Choice) return lanes.branch(callee, (each) => this.call(each, args, self));
    if (callee instanceof Callable) return callee.call(args, self);
    if (typeof callee !== 'function') return unsupported('it calls something that is no function');
    const standIn = this.standInFor(callee) ?? builtIn(lanes, callee, self, this.call);
    if (standIn !== undefined) return standIn(args);
    const real = callee as () => unknown;
    const code = parsed(real);
    const captured = (name: string): Value => {
      const owner = this.scopesOf(real).find((scope) => Object.hasOwn(scope, name)) ?? globalThis;
      return name in owner ? (owner as Record<string, Value>)[name] : unsupported(`it uses ${name}`);
    };
    return this.closure(code.node, new Scope(lanes, code, captured)).call(args, self);
  };

  visit({ start, end }: AstNode, { code: { source, shift } }: Scope): void {
    const { places } = this.lanes;
    places[places.length - 1] = { source, start: start - shift, end: end - shift };
    if (++this.visits > MOST_VISITS) throw new Refusal(TOO_MUCH_CODE, places.toReversed());
  }

  closure(node: FunctionNode, outer: Scope): Callable {
    const { lanes } = this;
    const made: Callable = new Callable((args, self) => {
      if (node.async || node.generator) unsupported('it calls a generator or an async function');
      if (lanes.places.length > DEEPEST) unsupported('calls go too deep');
      const scope = outer.inner();
      lanes.places.length++;
      this.visit(node, scope);
      if (node.type !== 'ArrowFunctionExpression') scope.declare('this', self);
      if (node.type === 'FunctionExpression' && node.id) scope.declare(node.id.name, made);
      for (const name of varsOf(node)) scope.declare(name, undefined);
      for (const [at, param] of node.params.entries()) {
        if (param.type === 'RestElement') this.bind(param.argument, listOf(lanes, args.slice(at)), scope, true);
        else this.bind(param, args[at], scope, true);
      }
      const { body } = node;
      const value =
        body.type === 'BlockStatement' ? this.statements.body(body.body, scope.inner()) : this.evaluate(body, scope);
      lanes.places.pop();
      return lanes.reached(value);
    });
    return made;
  }

  bind(pattern: Pattern, value: Value, scope: Scope, declares: boolean): void {
    const { lanes } = this;
    const bind = (part: Pattern, inner: Value) => this.bind(part, inner, scope, declares);
    if (pattern.type === 'Identifier' && declares) scope.declare(pattern.name, value);
    else if (pattern.type === 'Identifier' || pattern.type === 'MemberExpression')
      this.reference(pattern, scope).write(value);
    else if (pattern.type === 'AssignmentPattern')
      bind(
        pattern.left,
        this.unless(
          value,
          (each) => each === undefined,
          () => this.evaluate(pattern.right, scope),
        ),
      );
    else if (pattern.type === 'ArrayPattern') {
      const walk = alternatives(value).every((each) => Array.isArray(each)) ? undefined : new Walk(lanes, value);
      for (const [at, part] of pattern.elements.entries()) {
        const list = walk?.list ?? value;
        if (part?.type === 'RestElement')
          bind(
            part.argument,
            arrayMethod(lanes, list, 'slice', [at], () => undefined),
          );
        else if (part) bind(part, get(lanes, list, at));
      }
    } else if (pattern.type === 'ObjectPattern') {
      const taken: Value[] = [];
      for (const part of pattern.properties) {
        if (part.type === 'RestElement') bind(part.argument, restOf(lanes, value, taken));
        else {
          taken.push(this.key(part.key, part.computed, scope));
          bind(part.value, get(lanes, value, taken.at(-1)));
        }
      }
    } else unsupported(`it uses a ${pattern.type}`);
  }

  evaluate(node: Expression, scope: Scope): Value {
    const { lanes } = this;
    const of = (inner: Expression) => this.evaluate(inner, scope);
    switch (node.type) {
      case 'Literal':
        return node.regex || node.bigint ? unsupported('it uses a regular expression or a BigInt') : node.value;
      case 'Identifier':
        return node.name === 'undefined' ? undefined : lanes.reached(scope.read(node.name));
      case 'ThisExpression':
        return scope.read('this');
      case 'TemplateLiteral':
        return node.expressions.reduce<Value>(
          (text, part, at) => binary(lanes, '+', binary(lanes, '+', text, of(part)), node.quasis[at + 1].value.cooked),
          node.quasis[0].value.cooked,
        );
      case 'ArrayExpression':
        return this.items(node.elements, scope);
      case 'ObjectExpression':
        return this.object(node, scope);
      case 'ArrowFunctionExpression':
      case 'FunctionExpression':
        return this.closure(node, scope);
      case 'SequenceExpression':
        return node.expressions.map(of).at(-1);
      case 'UnaryExpression':
        return unary(lanes, node.operator, of(node.argument));
      case 'BinaryExpression':
        if (node.operator === 'in') return has(lanes, of(node.left as Expression), of(node.right));
        return binary(lanes, node.operator, of(node.left as Expression), of(node.right));
      case 'LogicalExpression':
        return this.logical(node.operator, of(node.left), () => of(node.right));
      case 'ConditionalExpression': {
        const when = lanes.truth(of(node.test));
        return lanes.reached(
          lanes.select(
            when,
            lanes.under(when, () => of(node.consequent)),
            lanes.under(lanes.graph.not(when), () => of(node.alternate)),
          ),
        );
      }
      case 'UpdateExpression': {
        const { read, write } = this.reference(node.argument, scope);
        const old = binary(lanes, '*', read(), 1);
        const value = write(binary(lanes, node.operator[0], old, 1));
        return node.prefix ? value : old;
      }
      case 'AssignmentExpression': {
        const op = node.operator.slice(0, -1);
        if (node.left.type !== 'Identifier' && node.left.type !== 'MemberExpression') {
          const value = of(node.right);
          this.bind(node.left, value, scope, false);
          return value;
        }
        const { read, write } = this.reference(node.left, scope);
        if (['&&', '||', '??'].includes(op)) return this.logical(op, read(), () => write(of(node.right)));
        return write(op === '' ? of(node.right) : binary(lanes, op, read(), of(node.right)));
      }
      case 'ChainExpression':
        return this.unless(
          of(node.expression),
          (each) => each === SKIPPED,
          () => undefined,
        );
      case 'MemberExpression':
        return this.chained(of(node.object as Expression), node.optional, (object) =>
          lanes.reached(get(lanes, object, this.memberKey(node, scope))),
        );
      case 'CallExpression':
        return this.invoke(node, scope);
      case 'NewExpression': {
        const kind = of(node.callee);
        if (kind !== Array && kind !== Set && kind !== Map) unsupported('it makes an object with new');
        const args = this.fixed(this.items(node.arguments, scope));
        return kind === Array ? this.call(Array, args) : collectionOf(lanes, kind === Set ? Set : Map, args[0]);
      }
      default:
        return unsupported(`it uses a ${node.type}`);
    }
  }

  /** `value`, but for the games in which it passes the test. */
  private unless(value: Value, test: (each: Value) => boolean, otherwise: () => Value): Value {
    const { lanes } = this;
    const when = lanes.where(value, test);
    return when === false
      ? value
      : lanes.reached(
          lanes.select(
            when,
            lanes.under(when, otherwise),
            lanes.narrowed(value, (each) => !test(each)),
          ),
        );
  }

  private logical(op: string, left: Value, right: () => Value): Value {
    const { lanes } = this;
    if (op === '??') return this.unless(left, isNullish, right);
    const truth = lanes.truth(left);
    const goesOn = op === '&&' ? truth : lanes.graph.not(truth);
    const kept =
      left === truth
        ? op === '||'
        : lanes.narrowed(left, (each) => !isConstant(each) || Boolean(each) === (op === '||'));
    return lanes.reached(lanes.select(goesOn, lanes.under(goesOn, right), kept));
  }

  private chained(base: Value, optional: boolean, rest: (base: Value) => Value): Value {
    const { lanes } = this;
    const skips = (each: Value) => each === SKIPPED || (optional && isNullish(each));
    const when = lanes.where(base, skips);
    if (when === false) return rest(base);
    return lanes.select(
      when,
      SKIPPED,
      lanes.under(lanes.graph.not(when), () => rest(lanes.narrowed(base, (each) => !skips(each)))),
    );
  }

  private key(node: Expression, computed: boolean, scope: Scope): Value {
    return !computed && node.type === 'Identifier' ? node.name : this.evaluate(node, scope);
  }

  private memberKey({ property, computed }: MemberExpression, scope: Scope): Value {
    return this.key(property as Expression, computed, scope);
  }

  private reference(node: Expression, scope: Scope): { read(): Value; write(value: Value): Value } {
    const { lanes } = this;
    const [object, key] =
      node.type === 'MemberExpression'
        ? [this.evaluate(node.object as Expression, scope), this.memberKey(node, scope)]
        : [];
    return {
      read: () => lanes.reached(node.type === 'Identifier' ? scope.read(node.name) : get(lanes, object, key)),
      write(value) {
        if (node.type === 'Identifier') scope.write(node.name, value);
        else put(lanes, object, key, value);
        return value;
      },
    };
  }

  private object({ properties }: ObjectExpression, scope: Scope): Value {
    const { lanes } = this;
    const made = fieldsOf(lanes, []);
    for (const part of properties) {
      if (part.type === 'SpreadElement') assign(lanes, made, this.evaluate(part.argument, scope));
      else if (part.kind !== 'init') unsupported('an object has a getter or a setter');
      else put(lanes, made, this.key(part.key, part.computed, scope), this.evaluate(part.value, scope));
    }
    if (properties.length === 0) made.optional = new Map();
    return made;
  }

  private items(nodes: readonly (Expression | SpreadElement | null)[], scope: Scope): List {
    const list = listOf(this.lanes, []);
    for (const node of nodes) {
      if (node === null) unsupported('an array has a hole');
      if (node.type === 'SpreadElement')
        append(this.lanes, list, new Walk(this.lanes, this.evaluate(node.argument, scope)).list);
      else if (list.length === list.items.length) list.length = list.items.push(this.evaluate(node, scope));
      else push(this.lanes, list, this.evaluate(node, scope));
    }
    return list;
  }

  private fixed({ items, length }: List): Value[] {
    return typeof length === 'number'
      ? items.slice(0, length)
      : unsupported('the number of arguments differs from game to game');
  }

  private invoke(node: CallExpression, scope: Scope): Value {
    const { lanes } = this;
    const callWith = (found: Value, self?: Value) =>
      this.chained(found, node.optional, (callee) => {
        const args = this.items(node.arguments, scope);
        const spreads = typeof args.length !== 'number' && (callee === Math.min || callee === Math.max);
        return spreads
          ? extremeOf(lanes, callee === Math.min ? 'min' : 'max', args)
          : this.call(callee, this.fixed(args), self);
      });
    if (node.callee.type !== 'MemberExpression') return callWith(this.evaluate(node.callee as Expression, scope));
    const member = node.callee;
    return this.chained(this.evaluate(member.object as Expression, scope), member.optional, (self) => {
      const name = this.memberKey(member, scope);
      if (typeof name !== 'string' || !alternatives(self).some(isList)) {
        // Each of several objects may have a method of its own, as pools do.
        const method = get(lanes, self, name);
        return method instanceof Choice && self instanceof Choice
          ? lanes.branch(self, (each) => callWith(get(lanes, each, name), each))
          : callWith(method, self);
      }
      const args = this.items(node.arguments, scope);
      if (name === 'push' && typeof args.length !== 'number') return pushAll(lanes, self, args);
      const given = this.fixed(args);
      return arrayMethod(lanes, self, name, given, (values) => this.call(given[0], values));
    });
  }
}
