/** The report's own charts and tables, inside the lab. */
import { useEffect, useRef, useState } from 'preact/hooks';
import { chartSection } from '../../../../report/html/chart-section.js';
import { html, Markup } from '../../../../report/html/markup.js';
import { enlivenMaps } from '../../../report/action-map.js';
import { Figure } from '../../../report/figure.js';
import { enlivenPairs } from '../../../report/pair-picker.js';
import { enlivenTable } from '../../../report/table.js';
import type { Details } from '../../protocol.js';
import { start } from '../assets.js';

/** In a row of changes, only the last gets its charts. */
const PAUSE_MS = 200;
/** A chart that is out of sight leaves the processor to the games, and to the next change, for this long. */
const UNSEEN_MS = 1500;

const dark = matchMedia('(prefers-color-scheme: dark)');
const pause = (milliseconds = 0) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function isInSight(frame: Element): boolean {
  const { top, bottom } = frame.getBoundingClientRect();
  return top < innerHeight && bottom > 0;
}

/** Puts the details in place. Each chart keeps its choice of view, and its old picture until it has a new one. */
function fill(root: HTMLElement, { above, charts, below, columns }: Details): Figure[] {
  const titleOf = (frame: Element) => frame.querySelector('h2')?.textContent;
  const before = new Map([...root.querySelectorAll('figure')].map((frame) => [titleOf(frame), frame]));
  root.innerHTML = html`${new Markup(above)}${chartSection(charts)}${new Markup(below)}`.source;
  for (const unwanted of root.querySelectorAll('noscript')) unwanted.remove();
  const table = root.querySelector<HTMLElement>('#cells');
  if (table !== null) enlivenTable(table, columns);
  enlivenPairs(root);
  enlivenMaps(root);
  return [...root.querySelectorAll('figure')].map((frame, index) => {
    const old = before.get(titleOf(frame));
    const figure = new Figure(frame, charts[index].views);
    frame.ariaBusy = 'true';
    frame
      .querySelector('.plot')
      ?.append(...[...(old?.querySelector('.plot')?.children ?? [])].map((each) => each.cloneNode(true)));
    const [menu, chosen] = [frame.querySelector('select'), old?.querySelector('select')];
    if (menu && chosen?.selectedIndex && [...menu.options].some(({ value }) => value === chosen.value)) {
      menu.value = chosen.value;
      menu.dispatchEvent(new Event('change'));
    }
    return figure;
  });
}

export function DetailsView({ details, stale = false }: { details: Details; stale?: boolean }) {
  const root = useRef<HTMLDivElement>(null);
  const filled = useRef<{ details?: Details; figures: Figure[] }>({ figures: [] });
  const [drawn, setDrawn] = useState<Details>();
  const close = () => {
    for (const figure of filled.current.figures) figure.close();
  };
  useEffect(() => close, []);

  useEffect(() => {
    let turn = 0;
    const draw = async () => {
      const own = ++turn;
      await pause(PAUSE_MS);
      if (own !== turn || root.current === null) return;
      if (filled.current.details !== details) {
        close();
        filled.current = { details, figures: fill(root.current, details) };
      }
      setDrawn(details);
      const [waiting, due] = [new Set(filled.current.figures), performance.now() + UNSEEN_MS];
      while (waiting.size > 0) {
        const [next] = [...waiting].filter(({ frame }) => isInSight(frame) || performance.now() > due);
        // One chart at a time, so that a key or a click never waits long.
        await pause(next === undefined ? PAUSE_MS / 2 : 0);
        if (own !== turn) return;
        if (next === undefined) continue;
        waiting.delete(next);
        start('charts');
        await next.draw(dark.matches ? 'dark' : 'light');
      }
    };
    const listening = new AbortController();
    if (!stale) {
      draw();
      dark.addEventListener('change', draw, listening);
      addEventListener('resize', draw, listening);
    }
    return () => {
      turn++;
      listening.abort();
    };
  }, [details, stale]);

  return <div ref={root} class={`details${stale ? ' stale' : ''}`} aria-busy={drawn !== details} />;
}
