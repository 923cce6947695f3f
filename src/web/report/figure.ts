import type embed from 'vega-embed';
import type { Result } from 'vega-embed';
import type { TopLevelSpec } from 'vega-lite';
import { rowCount, type View } from '../../report/charts/chart.js';
import { fitted } from '../../report/charts/fit.js';
import { filled, type Ruler } from '../../report/charts/wrap.js';
import { ChartReader } from './chart-reader.js';
import { button, element, find } from './dom.js';
import { save } from './save.js';
import { chartConfig, FONT, type Theme } from './theme.js';

/** The page carries the library as a script of its own. */
declare const vegaEmbed: typeof embed;

type Embedded = Promise<Result | undefined>;

/** Past this many marks, SVG is slow to draw. */
const MOST_FOR_SVG = 2000;
const EXPORT_WIDTH = 800;

function formatTooltip(tip: string, asText: (text: string) => string): string {
  const [heading, ...lines] = tip.split('\n').map(asText);
  return `<b>${heading}</b>${lines.map((line) => `<div>${line}</div>`).join('')}`;
}

function rulerFor(font: string): Ruler {
  const pen = Object.assign(element('canvas').getContext('2d') as CanvasRenderingContext2D, { font });
  return (text) => pen.measureText(text).width;
}

/** One chart on the page, with its menu of views and its downloads. */
export class Figure {
  private readonly plot: HTMLElement;
  private readonly title: string;
  private readonly reader: ChartReader;
  private readonly note = element('p', { className: 'view-note' });
  private readonly ruler = rulerFor(`12px ${FONT}`);
  private view: View;

  private drawn: { view: View; theme: Theme; width: number; embedded: Embedded } | undefined;

  constructor(
    readonly frame: HTMLElement,
    views: readonly View[],
  ) {
    this.plot = find('.plot', frame);
    this.title = find('h2', frame).textContent ?? '';
    [this.view] = views;
    if (views.length > 1) {
      const options = views.map(({ label }) => element('option', {}, label));
      const menu = element('select', { ariaLabel: `What to show in: ${this.title}` }, ...options);
      menu.onchange = () => {
        this.view = views[menu.selectedIndex];
        this.draw(this.drawn?.theme ?? 'light');
      };
      this.plot.before(menu);
    }
    this.plot.before(this.note);
    this.reader = new ChartReader(this.plot);
    // Vega shows a tooltip when the pointer moves, which a tap does not make it do.
    this.plot.onclick = ({ target, clientX, clientY }) => {
      target?.dispatchEvent(new PointerEvent('pointermove', { bubbles: true, clientX, clientY }));
    };
    const formats = [
      button('SVG', () => this.saveImage('svg')),
      button('PNG', () => this.saveImage('png')),
      button('Vega-Lite', () => this.saveSpec()),
    ];
    const hint = element('span', {}, 'Point, tap or use the arrow keys for figures');
    frame.append(element('p', { className: 'exports note' }, hint, 'Save as', ...formats));
  }

  /** Frees what Vega holds, for a page that replaces its charts. */
  close(): void {
    this.drawn?.embedded.then((result) => result?.finalize());
    this.drawn = undefined;
  }

  /** Does nothing if the chart already looks that way. */
  async draw(theme: Theme, width = this.plot.clientWidth): Promise<void> {
    const { view, drawn } = this;
    if (drawn?.view === view && drawn.theme === theme && drawn.width === width) return;

    this.frame.ariaBusy = 'true';
    // A narrow menu cuts off the end of a long name.
    const name = this.ruler(view.label) * 1.15 + 44 > width && `${view.label}.`;
    this.note.textContent = [name, view.note].filter(Boolean).join(' ');
    const latest = { view, theme, width, embedded: this.replace(drawn?.embedded, this.spec(theme, width)) };
    this.drawn = latest;
    const result = await latest.embedded;
    if (this.drawn !== latest) return;
    this.reader.follow(result?.view);
    this.plot.querySelector('svg, canvas')?.setAttribute('aria-hidden', 'true');
    Object.assign(this.plot, { role: 'application', ariaLabel: `${this.title}. The arrow keys read its figures.` });
    this.frame.ariaBusy = 'false';
  }

  /** A chart that cannot be drawn says so, and leaves the others to be. */
  private async replace(earlier: Embedded | undefined, spec: TopLevelSpec): Embedded {
    const renderer = rowCount(this.view.spec) > MOST_FOR_SVG ? 'canvas' : 'svg';
    (await earlier)?.finalize();
    // Holding the height keeps the page from jumping while the chart is away.
    this.plot.style.minHeight = `${this.plot.clientHeight}px`;
    try {
      const tooltip = { formatTooltip, disableDefaultStyle: true };
      return await vegaEmbed(this.plot, spec, {
        mode: 'vega-lite',
        actions: false,
        defaultStyle: false,
        renderer,
        tooltip,
      });
    } catch (error) {
      console.error(error);
      this.plot.replaceChildren(element('p', { className: 'warning' }, `This chart could not be drawn. ${error}`));
      return undefined;
    } finally {
      this.plot.style.minHeight = '';
    }
  }

  private spec(theme: Theme, width: number): TopLevelSpec {
    return {
      ...fitted(this.view.spec, width, this.ruler),
      width,
      autosize: { type: 'fit-x', contains: 'padding' },

      config: chartConfig(theme, width),
    };
  }

  /** Away from the page, a chart needs its title and its caption, and says what it is from. */
  private standalone(): TopLevelSpec {
    const { label, note } = this.view;
    const source = [document.title, label].filter(Boolean).join(' · ');
    const paragraphs = [source, find('figcaption .note', this.frame).textContent, note];
    const subtitle = paragraphs.flatMap((text) => (text ? filled(text, EXPORT_WIDTH - 40, this.ruler) : []));
    const lines = filled(this.title, EXPORT_WIDTH - 40, rulerFor(`bold 16px ${FONT}`));
    const $schema = 'https://vega.github.io/schema/vega-lite/v6.json';
    return {
      $schema,
      title: { text: lines.length > 1 ? lines : this.title, subtitle },
      padding: 16,
      ...this.spec('light', EXPORT_WIDTH),
    };
  }

  private fileName(extension: string): string {
    const words = `${this.title} ${this.view.label}`.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
    return `${words.join('-').slice(0, 80)}.${extension}`;
  }

  private saveSpec(): void {
    const text = JSON.stringify(this.standalone(), null, 2);
    save(this.fileName('vl.json'), new Blob([text], { type: 'application/json' }));
  }

  private async saveImage(format: 'svg' | 'png'): Promise<void> {
    const { view, finalize } = await vegaEmbed(element('div'), this.standalone(), { actions: false, tooltip: false });
    const image =
      format === 'svg'
        ? new Blob([await view.toSVG()], { type: 'image/svg+xml' })
        : await view.toCanvas(2).then((canvas) => new Promise<Blob | null>((resolve) => canvas.toBlob(resolve)));
    finalize();
    if (image !== null) save(this.fileName(format), image);
  }
}
