import type { Node as AstNode, Expression, Pattern, Statement, VariableDeclaration } from 'acorn';
import type { Bool } from '../graph.js';
import { unsupported } from '../refusal.js';
import { listByKey } from './keys.js';
import type { Lanes } from './lanes.js';
import { itemAt, within } from './objects.js';
import { equal } from './operators.js';
import { type Scope, UNSET } from './scope.js';
import { namesIn } from './source.js';
import { NEVER, type Value } from './values.js';
import { Walk } from './walk.js';

const MOST_ROUNDS = 2000;

/** What statements need of expressions. */
export interface Evaluator {
  evaluate(node: Expression, scope: Scope): Value;
  bind(pattern: Pattern, value: Value, scope: Scope, declares: boolean): void;
  closure(node: Statement & { type: 'FunctionDeclaration' }, scope: Scope): Value;
  visit(node: AstNode, scope: Scope): void;
}

/** Games that have left the path, to go on at the end of something that encloses it. */
interface Jump {
  to: string;
  when: Bool;
  value?: Value;
}

/** Traces control flow as masks. A loop is unrolled. */
export class Statements {
  private jumps: Jump[] = [];

  constructor(
    private readonly lanes: Lanes,
    private readonly evaluator: Evaluator,
    /** How many rounds of a loop are compiled once it is no longer certain that a game goes on with it. */
    private readonly unsureRounds: number,
  ) {}

  /** The body of a function, and what it returns. */
  body(statements: readonly Statement[], scope: Scope): Value {
    const returns = this.until(['return'], () => {
      this.block(statements, scope);
      this.jump('return');
    });
    return returns.reduceRight<Value>((rest, { when, value }) => this.lanes.select(when, value, rest), NEVER);
  }

  private jump(to: string, value?: Value, when: Bool = true): void {
    const { lanes } = this;
    const leaving = lanes.graph.and(lanes.live, when);
    if (leaving !== false) this.jumps.push({ to, when: leaving, value });
    lanes.live = lanes.graph.and(lanes.live, lanes.graph.not(when));
  }

  /** Traces `work`, at whose end the games that jumped to one of `targets` join in again. */
  private until(targets: readonly string[], work: () => void): Jump[] {
    const { lanes } = this;
    const [entered, outer] = [lanes.live, this.jumps];
    this.jumps = [];
    lanes.attempt(work);
    const mine = this.jumps.filter(({ to }) => targets.includes(to));
    const others = this.jumps.filter(({ to }) => !targets.includes(to));
    const joined = mine.reduce((live, { when }) => lanes.graph.or(live, when), lanes.live);
    // Games that were handed over may come along, which keeps the mask simple.
    lanes.live = others.length === 0 && joined !== false ? entered : joined;
    this.jumps = [...outer, ...others];
    return mine;
  }

  private block(statements: readonly Statement[], scope: Scope): void {
    this.hoist(statements, scope);
    for (const statement of statements) this.run(statement, scope);
  }

  private hoist(statements: readonly Statement[], scope: Scope): void {
    for (const each of statements) {
      if (each.type === 'FunctionDeclaration') scope.declare(each.id.name, this.evaluator.closure(each, scope));
      if (each.type === 'ClassDeclaration') unsupported('it declares a class');
      if (each.type !== 'VariableDeclaration' || each.kind === 'var') continue;
      for (const name of each.declarations.flatMap(({ id }) => namesIn(id))) scope.declare(name, UNSET);
    }
  }

  private declare({ declarations, kind }: VariableDeclaration, scope: Scope): void {
    for (const { id, init } of declarations) {
      if (init || kind !== 'var')
        this.evaluator.bind(id, init ? this.evaluator.evaluate(init, scope) : undefined, scope, kind !== 'var');
    }
  }

  private run(node: Statement, scope: Scope, labels: readonly string[] = []): void {
    this.lanes.attempt(() => {
      this.evaluator.visit(node, scope);
      this.trace(node, scope, labels);
    });
  }

  /** `test` gives the games for which there is one more round. */
  private loop(
    labels: readonly string[],
    test: (round: number) => Bool,
    body: (round: number) => void,
    after?: () => void,
  ): void {
    const { lanes } = this;
    const continues = ['continue', ...labels.map((label) => `continue ${label}`)];
    this.until(['break'], () => {
      for (let [round, unsure, before] = [0, 0, lanes.live]; lanes.live !== false; round++) {
        lanes.attempt(() => this.jump('break', undefined, lanes.graph.not(test(round))));
        if (lanes.live !== before) unsure++;
        before = lanes.live;
        lanes.attempt(() => {
          if (unsure > this.unsureRounds || round > MOST_ROUNDS) unsupported('a loop goes round too often');
          this.until(continues, () => body(round));
        });
        lanes.attempt(() => after?.());
      }
    });
  }

  private trace(node: Statement, scope: Scope, labels: readonly string[]): void {
    const { lanes, evaluator } = this;
    const holds = (test: Expression | null | undefined, where = scope) =>
      !test || lanes.truth(evaluator.evaluate(test, where));
    switch (node.type) {
      case 'EmptyStatement':
      case 'FunctionDeclaration':
        break;
      case 'ExpressionStatement':
        evaluator.evaluate(node.expression, scope);
        break;
      case 'VariableDeclaration':
        this.declare(node, scope);
        break;
      case 'BlockStatement':
        this.block(node.body, scope.inner());
        break;
      case 'ReturnStatement':
        this.jump('return', node.argument ? evaluator.evaluate(node.argument, scope) : undefined);
        break;
      case 'BreakStatement':
      case 'ContinueStatement':
        this.jump(`${node.type === 'BreakStatement' ? 'break' : 'continue'}${node.label ? ` ${node.label.name}` : ''}`);
        break;
      case 'LabeledStatement':
        this.until([`break ${node.label.name}`], () => this.run(node.body, scope, [...labels, node.label.name]));
        break;
      case 'IfStatement': {
        const [when, entered] = [holds(node.test), lanes.live];
        this.until(['end if'], () => {
          lanes.live = lanes.graph.and(entered, when);
          this.run(node.consequent, scope);
          this.jump('end if');
          lanes.live = lanes.graph.and(entered, lanes.graph.not(when));
          if (node.alternate) this.run(node.alternate, scope);
        });
        break;
      }
      case 'SwitchStatement': {
        const { graph, live: entered } = lanes;
        const [value, inner] = [evaluator.evaluate(node.discriminant, scope), scope.inner()];
        this.hoist(
          node.cases.flatMap(({ consequent }) => consequent),
          inner,
        );
        let unmatched: Bool = true;
        const matches = node.cases.map(({ test }) => {
          const same = test
            ? lanes.under(unmatched, () => equal(lanes, value, evaluator.evaluate(test, inner)))
            : false;
          const match = same !== NEVER && graph.and(unmatched, same as Bool);
          unmatched = graph.and(unmatched, graph.not(match));
          return match;
        });
        this.until(['break'], () => {
          lanes.live = false;
          for (const [at, { test, consequent }] of node.cases.entries()) {
            lanes.live = graph.or(lanes.live, graph.and(entered, test ? matches[at] : unmatched));
            for (const statement of consequent) this.run(statement, inner);
          }
          if (node.cases.every(({ test }) => test)) lanes.live = graph.or(lanes.live, graph.and(entered, unmatched));
        });
        break;
      }
      case 'WhileStatement':
      case 'DoWhileStatement':
        this.loop(
          labels,
          (round) => (round === 0 && node.type === 'DoWhileStatement') || holds(node.test),
          () => this.run(node.body, scope),
        );
        break;
      case 'ForStatement': {
        let inner = scope.inner();
        if (node.init?.type === 'VariableDeclaration') this.declare(node.init, inner);
        else if (node.init) evaluator.evaluate(node.init, inner);
        const advance = () => {
          inner = inner.renewed();
          if (node.update) evaluator.evaluate(node.update, inner);
        };
        this.loop(
          labels,
          () => holds(node.test, inner),
          () => this.run(node.body, inner),
          advance,
        );
        break;
      }
      case 'ForOfStatement':
      case 'ForInStatement': {
        const { left } = node;
        const source = evaluator.evaluate(node.right, scope);
        const walk = new Walk(lanes, node.type === 'ForOfStatement' ? source : listByKey(lanes, source, (key) => key));
        const declares = left.type === 'VariableDeclaration';
        const rounds = walk.list.items.length;
        // The list's own length bounds this loop, so every round is compiled.
        this.until(['break'], () => {
          for (let round = 0; round < rounds; round++) {
            const { list } = walk;
            this.jump('break', undefined, lanes.graph.not(within(lanes, round, list)));
            this.until(['continue', ...labels.map((label) => `continue ${label}`)], () => {
              const inner = scope.inner();
              const item = lanes.reached(itemAt(lanes, list, round));
              evaluator.bind(declares ? left.declarations[0].id : left, item, inner, declares && left.kind !== 'var');
              this.run(node.body, inner);
            });
          }
          lanes.doubt(within(lanes, rounds, walk.list), 'an array grows while it is gone through');
        });
        break;
      }
      case 'ThrowStatement':
        unsupported('it throws an error');
        break;
      default:
        unsupported(node.type === 'TryStatement' ? 'it uses try' : `it uses a ${node.type}`);
    }
  }
}
