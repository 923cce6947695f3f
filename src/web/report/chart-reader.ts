/** Reads out a chart's tooltips one by one, from the keyboard. */
import type { View } from 'vega';
import { element } from './dom.js';

/** The parts of Vega's scene that matter here. */
interface Item {
  x?: number;
  y?: number;
  tooltip?: string;
  bounds: { x1: number; y1: number; x2: number; y2: number };
  items?: { marktype: string; items: Item[] }[];
}

interface Stop {
  tip: string;
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Tiles and bars in reading order, and points along each line in turn. */
function stopsIn(view: View): Stop[] {
  const stops = new Map<string, Stop>();
  function visit({ x = 0, y = 0, items: marks = [] }: Item, left: number, top: number): void {
    for (const { marktype, items } of marks) {
      const ordered =
        marktype === 'rect' ? items.toSorted(({ bounds: a }, { bounds: b }) => a.y1 - b.y1 || a.x1 - b.x1) : items;
      for (const item of ordered) {
        const { tooltip: tip, bounds } = item;
        if (marktype === 'group') visit(item, left + x, top + y);
        if (!tip || stops.has(tip)) continue;
        const [width, height] = [bounds.x2 - bounds.x1, bounds.y2 - bounds.y1];
        stops.set(tip, { tip, left: left + x + bounds.x1, top: top + y + bounds.y1, width, height });
      }
    }
  }
  const [left, top] = view.origin();
  const padding = view.padding() as { left: number; top: number };
  const { root } = view.scenegraph() as unknown as { root: { items: Item[] } };
  visit(root.items[0], left + padding.left, top + padding.top);
  return [...stops.values()];
}

/** The nearest stop straight above or below, or else the next in order. */
function upOrDown(stops: readonly Stop[], at: number, sign: number): number {
  const distance = (index: number) => sign * (stops[index].top - stops[at].top);
  const inLine = [...stops.keys()].filter((index) => Math.abs(stops[index].left - stops[at].left) < 1);
  const [nearest] = inLine.filter((index) => distance(index) > 0).sort((a, b) => distance(a) - distance(b));
  return nearest ?? (inLine.length > 1 ? at : at + sign);
}

const MOVES = new Map<string, (stops: readonly Stop[], at: number) => number>([
  ['ArrowRight', (_, at) => at + 1],
  ['ArrowLeft', (_, at) => at - 1],
  ['ArrowDown', (stops, at) => upOrDown(stops, at, 1)],
  ['ArrowUp', (stops, at) => upOrDown(stops, at, -1)],
  ['Home', () => 0],
  ['End', (stops) => stops.length - 1],
]);

export class ChartReader {
  private readonly ring = element('i', { className: 'ring' });
  private readonly reading = element('p', { className: 'chart-reading', ariaLive: 'polite' });
  private view: View | undefined;
  private stops: Stop[] | undefined;
  private at = -1;

  constructor(private readonly plot: HTMLElement) {
    plot.after(this.reading);
    plot.tabIndex = 0;
    plot.onblur = () => this.clear();
    plot.onkeydown = (event) => {
      const move = MOVES.get(event.key);
      if (event.key === 'Escape') this.clear();
      if (move === undefined || this.view === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.stops ??= stopsIn(this.view);
      const next = this.at < 0 && event.key !== 'End' ? 0 : move(this.stops, this.at);
      this.at = Math.max(0, Math.min(this.stops.length - 1, next));
      if (this.stops.length > 0) this.show(this.stops[this.at]);
    };
  }

  follow(view: View | undefined): void {
    Object.assign(this, { view, stops: undefined });
    this.clear();
  }

  private clear(): void {
    this.at = -1;
    this.ring.remove();
    this.reading.replaceChildren();
  }

  private show({ tip, ...box }: Stop): void {
    const [heading, ...lines] = tip.split('\n');
    this.reading.replaceChildren(element('b', {}, heading), ...lines.map((line) => element('span', {}, line)));
    for (const [side, pixels] of Object.entries(box)) this.ring.style.setProperty(side, `${pixels}px`);
    this.plot.append(this.ring);
    this.ring.scrollIntoView({ block: 'nearest' });
  }
}
