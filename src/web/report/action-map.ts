import type { Field } from '../../solve/positions/fields.js';
import { type PackedMap, unpackMap } from '../../solve/positions/packed-map.js';
import { element, menu, pageData } from './dom.js';
import { drawMap } from './map-drawing.js';
import { ANY, firstPicks, MOST_LEVELS, type Picks, type Slice, sliceOf, stretchesIn } from './map-slice.js';

/** Okabe and Ito's, light enough for black text, and to stand on either background. */
const COLOURS = ['#56b4e9', '#e69f00', '#2fc49a', '#e08fbd', '#f0e442', '#f2742c', '#a9a1f0', '#b0b0b0'];
const MOST_IN_KEY = 30;
const MOST_STRETCHES = 8;
const STEPS = new Map(Object.entries({ ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }));

const textOf = ({ levels }: Field, level: number): string => String(levels[level] ?? 'none');

/** The best action over two fields that the reader picks, as a picture and in words. */
class ActionMap {
  private readonly menus = element('div', { className: 'menus' });
  private readonly key = element('p', { className: 'key' });
  private readonly canvas = element('canvas', {
    role: 'application',
    tabIndex: 0,
    ariaLabel: 'A map of the best action. The arrow keys read it.',
  });
  private readonly reading = element('p', { className: 'reading', ariaLive: 'polite' });
  private readonly words = element('ul');
  private readonly inWords = element('details', {}, element('summary', {}, 'The map in words'), this.words);

  constructor(
    private readonly frame: HTMLElement,
    private readonly fields: readonly Field[],
    private readonly actions: Field,
    private readonly picks: Picks,
  ) {
    frame.append(this.menus, this.key, this.canvas, this.reading, this.inWords);
    this.offerMenus();
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => this.draw());
    let width = 0;
    new ResizeObserver(() => {
      if (frame.clientWidth === width) return;
      width = frame.clientWidth;
      requestAnimationFrame(() => this.draw());
    }).observe(frame);
  }

  private offerMenus(): void {
    const { fields, picks } = this;
    const names = fields.map(({ name }) => name);
    const turn = (place: number, across: number, up: number): void => {
      Object.assign(picks, { across, up });
      this.offerMenus();
      this.menus.querySelectorAll('select')[place].focus();
      this.draw();
    };
    const { across, up } = picks;
    const isFlat = up === across;
    // A field that is picked for one side while it is on the other changes places.
    const sides = [
      menu('Across', names, across, (field) => turn(0, field, isFlat ? field : field === up ? across : up)),
      menu('Up', [...names, '(nothing)'], isFlat ? names.length : up, (field) =>
        turn(1, field === across ? up : across, field === names.length ? across : field),
      ),
    ];
    const held = fields.flatMap((field, at) => {
      if (at === picks.across || at === picks.up) return [];
      return menu(
        field.name,
        ['any', ...field.levels.map((_, level) => textOf(field, level))],
        picks.levels[at] + 1,
        (index) => {
          picks.levels[at] = index - 1;
          this.draw();
        },
      );
    });
    this.menus.replaceChildren(...(fields.length > 1 ? sides : []), ...held);
  }

  private draw(): void {
    const { fields, actions, picks, canvas, reading } = this;
    if (this.frame.clientWidth === 0) return;
    const slice = sliceOf(fields, actions, picks);
    const tooMany = Math.max(slice.columns.length, slice.rows.length) > MOST_LEVELS;
    const isBlank = slice.tiles.size === 0 || tooMany;
    for (const part of [canvas, this.key, this.inWords]) part.hidden = isBlank;
    reading.textContent = tooMany
      ? 'There are too many values to draw. Pick other fields, or give more of the others a value.'
      : isBlank
        ? 'The map has no position with these values. Change one, or set it to “any”.'
        : 'Point at the map, or use the arrow keys on it, to read it.';
    if (isBlank) return;

    const [across, up] = [fields[picks.across], picks.up === picks.across ? undefined : fields[picks.up]];
    const shown = [...new Set([...slice.tiles.values()].map(([[action]]) => action))].sort((a, b) => a - b);
    // With few actions each keeps its colour whatever is shown.
    const colourOf = (action: number): string => {
      const place = actions.levels.length <= COLOURS.length ? action : shown.indexOf(action);
      return COLOURS[place] ?? `hsl(${(place * 137.5) % 360} 60% ${60 + (place % 3) * 10}%)`;
    };
    const tileAt = drawMap(canvas, this.frame.clientWidth, slice, {
      across: across.name,
      up: up?.name ?? '',
      columns: slice.columns.map((level) => textOf(across, level)),
      rows: slice.rows.map((level) => (up ? textOf(up, level) : '')),
      actions: actions.levels.map((_, action) => textOf(actions, action)),
      colourOf,
    });
    this.showKey(slice, shown, colourOf);
    const inColumn = (column: number) => this.columnInWords(slice, column, across, up);
    this.words.replaceChildren(...slice.columns.map((_, column) => element('li', {}, inColumn(column))));
    let place: number[] | undefined;
    canvas.onpointerdown = canvas.onpointermove = ({ offsetX, offsetY }) => read(tileAt(offsetX, offsetY));
    canvas.onkeydown = (event) => {
      const step = STEPS.get(event.key);
      if (step === undefined) return;
      event.preventDefault();
      const sizes = [slice.columns.length, slice.rows.length];
      place = place?.map((at, side) => Math.max(0, Math.min(sizes[side] - 1, at + step[side]))) ?? [0, 0];
      read(place);
    };
    const read = ([column, row]: readonly number[]) => {
      if (column < 0 || column >= slice.columns.length) return;
      const counts = slice.tiles.get(row * slice.columns.length + column) ?? [];
      const best = counts.map(([action, count]) => textOf(actions, action) + (counts.length > 1 ? ` in ${count}` : ''));
      const here =
        up && best.length > 0 ? ` At ${up.name} ${textOf(up, slice.rows[row])}: ${best.slice(0, 5).join(', ')}.` : '';
      reading.replaceChildren(inColumn(column), element('b', {}, here));
    };
  }

  private showKey({ tiles }: Slice, shown: readonly number[], colourOf: (action: number) => string): void {
    const entries = shown.slice(0, MOST_IN_KEY).map((action) => {
      const swatch = element('i');
      swatch.style.background = colourOf(action);
      return element('span', {}, swatch, textOf(this.actions, action));
    });
    const notes = [
      shown.length > MOST_IN_KEY && `and ${shown.length - MOST_IN_KEY} more`,
      [...tiles.values()].some((counts) => counts.length > 1) &&
        'Pale: the commonest, where it depends on the other fields',
    ].flatMap((text) => (text ? element('span', { className: 'note' }, text) : []));
    this.key.replaceChildren(...entries, ...notes);
  }

  private columnInWords(slice: Slice, column: number, across: Field, up: Field | undefined): string {
    const stretches = stretchesIn(slice, column).map(({ action, from, to }) => {
      const best = action === ANY ? 'it depends' : textOf(this.actions, action);
      return up ? `${best} at ${up.name} ${textOf(up, from)}${to === from ? '' : ` to ${textOf(up, to)}`}` : best;
    });
    const more = stretches.length > MOST_STRETCHES ? '; …' : '.';
    return `With ${across.name} ${textOf(across, slice.columns[column])}: ${stretches.slice(0, MOST_STRETCHES).join('; ')}${more}`;
  }
}

function openMap(frame: HTMLElement): void {
  const { map, start } = pageData<{ map: PackedMap; start: Record<string, unknown> }>(frame.dataset.source ?? '');
  const columns = unpackMap(map);
  const actions = columns.pop() as Field;
  const fields = columns.filter(({ levels }) => levels.length > 1);
  if (fields.length > 0) new ActionMap(frame, fields, actions, firstPicks(fields, actions, start));
  else frame.append(`There is one position, and the best action in it is ${textOf(actions, 0)}.`);
}

/** A map that is folded away is unpacked only when it is opened. */
export function enlivenMaps(root: ParentNode = document): void {
  for (const frame of root.querySelectorAll<HTMLElement>('.action-map')) {
    const fold = frame.closest('details');
    if (fold === null || fold.open) openMap(frame);
    else fold.addEventListener('toggle', () => openMap(frame), { once: true });
  }
}
