import type { Ending } from '../engine/ending.js';
import { doubles, integers } from './explore/growing.js';

export const NOBODY = -1;
export const BOTH = -2;

/**
 * A game's states as numbered nodes, node 0 the first. A node has one choice for each action of its mover, and a
 * choice has edges, one for each thing that can then happen. A negative target `t` is `endings[~t]`.
 */
export interface Graph {
  nodes: number;
  /** By node: the seat whose decision is left open, NOBODY or BOTH. With BOTH, choices go by row, then column. */
  movers: Int32Array;
  columns: Int32Array;
  /** By node: its choices are those from the first up to the end. Where a seat is held to its play, some lie unused. */
  firstChoice: Int32Array;
  endChoice: Int32Array;
  /** By choice, and one more. */
  firstEdge: Int32Array;
  targets: Int32Array;
  chances: Float64Array;
  /** What the edge adds to the game's length. */
  lengths: Int32Array;
  /** By choice, then by each of `width` metric columns: the mean that the step counts. */
  counts: Float64Array;
  width: number;
  /** Undefined stands for branches that were cut off as negligible. */
  endings: readonly (Ending | undefined)[];
}

/** How many earlier edges of a choice are searched for one to merge with. An edge left twice does no harm. */
const MERGE_WINDOW = 32;

/** Takes nodes, their choices and their edges, in order. */
export class GraphBuilder {
  private readonly movers = integers();
  private readonly columns = integers();
  private readonly firstChoice = integers();
  private readonly firstEdge = integers();
  private readonly targets = integers();
  private readonly chances = doubles();
  private readonly lengths = integers();
  private readonly counts = doubles();
  private choices = 0;
  private choiceStart = 0;

  constructor(private readonly width: number) {}

  get edges(): number {
    return this.targets.length;
  }

  addNode(mover: number, columns: number): void {
    this.movers.push(mover);
    this.columns.push(columns);
    this.firstChoice.push(this.choices);
  }

  addChoice(): void {
    this.announceChoice();
    this.beginEdges();
  }

  /** The two halves of `addChoice`, for whoever adds edges some time after their nodes, choices and counts. */
  announceChoice(): void {
    this.choices++;
    for (let column = 0; column < this.width; column++) this.counts.push(0);
  }

  beginEdges(): void {
    this.choiceStart = this.edges;
    this.firstEdge.push(this.edges);
  }

  /** Adds to the latest choice the `width` amounts that start at `from`. */
  addCounts(amounts: Float64Array, chance: number, from = 0): void {
    const { counts, width } = this;
    for (let column = 0; column < width; column++)
      counts.items[counts.length - width + column] += chance * amounts[from + column];
  }

  addEdge(target: number, chance: number, length: number): void {
    if (chance === 0) return;
    const { targets, chances, lengths } = this;
    for (let edge = Math.max(this.choiceStart, this.edges - MERGE_WINDOW); edge < targets.length; edge++) {
      if (targets.items[edge] !== target || lengths.items[edge] !== length) continue;
      chances.items[edge] += chance;
      return;
    }
    targets.push(target);
    chances.push(chance);
    lengths.push(length);
  }

  build(endings: Graph['endings']): Graph {
    this.firstChoice.push(this.choices);
    this.firstEdge.push(this.edges);
    return {
      nodes: this.movers.length,
      movers: this.movers.done(),
      columns: this.columns.done(),
      firstChoice: this.firstChoice.done(),
      endChoice: this.firstChoice.done().subarray(1),
      firstEdge: this.firstEdge.done(),
      targets: this.targets.done(),
      chances: this.chances.done(),
      lengths: this.lengths.done(),
      counts: this.counts.done(),
      width: this.width,
      endings,
    };
  }
}
