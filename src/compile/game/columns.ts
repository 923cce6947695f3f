import { type Bool, type Graph, type Kind, LEAST_INT, MOST_INT, type Node, type Num } from '../graph.js';

/** A loop over all games under way. It gives these columns new values, each computed from the old ones. */
export interface Kernel {
  stores: Map<number, Num | Bool>;
  /** The columns that hold doubles. */
  floats: ReadonlySet<number>;
  /** Values that take the place of those, in a vector in which any game passes it. */
  gate?: { when: Node; stores: Kernel['stores'] };
}

/** Everything that a game keeps from step to step has a column, with a word for each game. A double has two. */
export class Columns {
  count = 0;
  readonly floats = new Set<number>();
  private readonly known = new Map<unknown, number>();

  of(owner: unknown, kind: Kind = 'int'): number {
    const column = this.known.get(owner) ?? this.count;
    if (column < this.count) return column;
    this.known.set(owner, column);
    this.count += kind === 'float' ? 2 : 1;
    if (kind === 'float') this.floats.add(column);
    return column;
  }

  find(owner: unknown): number | undefined {
    return this.known.get(owner);
  }
}

/** The columns as one kernel sees them. */
export class Frame implements Kernel {
  readonly stores = new Map<number, Num | Bool>();
  readonly floats: ReadonlySet<number>;

  constructor(
    private readonly columns: Columns,
    private readonly graph: Graph,
  ) {
    this.floats = columns.floats;
  }

  read(owner: unknown, kind: Kind = 'int', low = LEAST_INT, high = MOST_INT): Node {
    const column = [this.columns.of(owner, kind)];
    return kind === 'float'
      ? this.graph.node(kind, 'column', column, -Infinity, Infinity)
      : this.graph.node(kind, 'column', column, low, high);
  }

  write(owner: unknown, value: Num | Bool, kind: Kind = 'int'): void {
    const column = this.columns.of(owner, kind);
    const stored = kind === 'float' ? this.graph.float(value as Num) : value;
    if (typeof stored !== 'object' || stored.op !== 'column' || stored.args[0] !== column)
      this.stores.set(column, stored);
  }
}
