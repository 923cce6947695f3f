type Tags = HTMLElementTagNameMap;

/** Strings among the children become text, never markup. */
export function element<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Tags[Tag]> = {},
  ...children: (Node | string)[]
): Tags[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (text: string, onclick: () => unknown): HTMLButtonElement =>
  element('button', { type: 'button', onclick }, text);

export function menu(
  title: string,
  options: readonly string[],
  selected: number,
  pick: (index: number) => void,
): HTMLElement {
  const select = element('select', { ariaLabel: title });
  for (const text of options) select.append(element('option', {}, text));
  select.selectedIndex = selected;
  select.onchange = () => pick(select.selectedIndex);
  return element('label', {}, element('span', { className: 'note' }, title), select);
}

export function find(selector: string, within: ParentNode = document): HTMLElement {
  const found = within.querySelector<HTMLElement>(selector);
  if (found === null) throw new Error(`The page has no ${selector}.`);
  return found;
}

export const pageData = <Data>(id: string): Data => JSON.parse(find(`#${id}`).textContent ?? '');
