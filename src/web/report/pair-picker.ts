import { type Pairs, pairVerdict } from '../../report/words/pair-verdict.js';
import { element, menu } from './dom.js';

function enliven(frame: HTMLElement): void {
  const { words, fields }: Pairs = JSON.parse(frame.textContent ?? '');
  const [menus, verdict] = [element('div', { className: 'menus' }), element('p', { ariaLive: 'polite' })];
  let [field] = fields;
  let picked = field.labels.slice(0, 2);

  const places = () => picked.map((label, side) => (field.labels.includes(label) ? field.labels.indexOf(label) : side));
  function tell(): void {
    const [one, other] = places();
    verdict.textContent = pairVerdict(field, one, other, words);
  }
  const sideMenus = () =>
    places().map((place, side) =>
      menu(side === 0 ? 'One' : 'The other', field.labels, place, (index) => {
        picked = places().map((at, each) => field.labels[each === side ? index : at]);
        tell();
      }),
    );
  let sides = sideMenus();
  const settings = fields.map(({ setting }) => setting);
  const settingMenu = menu('Setting', settings, 0, (index) => {
    field = fields[index];
    for (const side of sides) side.remove();
    sides = sideMenus();
    menus.append(...sides);
    tell();
  });
  menus.append(...(fields.length > 1 ? [settingMenu] : []), ...sides);
  frame.replaceChildren(menus, verdict);
  tell();
}

export function enlivenPairs(root: ParentNode): void {
  for (const frame of root.querySelectorAll<HTMLElement>('.pair-picker')) enliven(frame);
}
