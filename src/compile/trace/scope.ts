import type { Bool } from '../graph.js';
import { unsupported } from '../refusal.js';
import type { Lanes } from './lanes.js';
import { written } from './objects.js';
import type { Parsed } from './source.js';
import type { Value } from './values.js';

/** The variables around a real function, innermost first. Only a host can look into a closure. */
export type ScopesOf = (callee: () => unknown) => readonly Readonly<Record<string, unknown>>[];

/** A variable before its declaration is reached. */
export const UNSET = Symbol('unset');

/** The variables of a block of traced code. */
export class Scope {
  private readonly variables = new Map<string, { value: Value; born: Bool }>();

  constructor(
    private readonly lanes: Lanes,
    readonly code: Parsed,
    private readonly outer: Scope | ((name: string) => Value),
  ) {}

  inner(): Scope {
    return new Scope(this.lanes, this.code, this);
  }

  /** The same variables made anew, as each round of a `for` has them. */
  renewed(): Scope {
    const next = new Scope(this.lanes, this.code, this.outer);
    for (const name of this.variables.keys()) next.declare(name, this.read(name));
    return next;
  }

  declare(name: string, value: Value): void {
    this.variables.set(name, { value, born: this.lanes.live });
  }

  owns(name: string): boolean {
    return this.variables.has(name);
  }

  read(name: string): Value {
    const { outer } = this;
    const variable = this.variables.get(name);
    if (variable === undefined) return outer instanceof Scope ? outer.read(name) : outer(name);
    return variable.value === UNSET ? unsupported(`${name} is used before it is set`) : this.lanes.seen(variable.value);
  }

  write(name: string, value: Value): void {
    const variable = this.variables.get(name);
    if (variable?.value === UNSET) unsupported(`${name} is used before it is set`);
    if (variable !== undefined) variable.value = written(this.lanes, variable.born, value, variable.value);
    else if (this.outer instanceof Scope) this.outer.write(name, value);
    else unsupported(`it changes ${name}, which is outside the state`);
  }
}
