/** Going through an array, a Set, a Map or an iterator. JavaScript sees the changes that are made on the way. */
import { unsupported } from '../refusal.js';
import type { Lanes } from './lanes.js';
import { asList } from './objects.js';
import { alternatives, List, Sequence, type Value } from './values.js';

export class Walk {
  private readonly lists: List[];
  private read: { parts: Value[]; list: List } | undefined;

  constructor(
    private readonly lanes: Lanes,
    private readonly source: Value,
  ) {
    const all = [...new Set(alternatives(source))];
    this.lists = all.flatMap((each) => (each instanceof Sequence ? each.lists : each instanceof List ? [each] : []));
    for (const each of all) {
      if (!(each instanceof Sequence && each.isIterator)) continue;
      if (each.isSpent) unsupported('it goes through an iterator twice');
      each.isSpent = true;
    }
  }

  /** As it stands now. */
  get list(): List {
    const { lanes } = this;
    if (this.read === undefined || this.hasChanged) {
      const contents = lanes.each(this.source, (each) => (each instanceof Sequence ? each.contents() : each));
      this.read = { parts: this.parts, list: asList(lanes, contents) };
    }
    return this.read.list;
  }

  /** For whoever has worked on the `list` as it was. */
  requireUnchanged(): void {
    if (this.hasChanged) unsupported('an array changes while it is gone through');
  }

  private get parts(): Value[] {
    return this.lists.flatMap(({ items, length }) => [length, ...items]);
  }

  private get hasChanged(): boolean {
    const [before, now] = [this.read?.parts, this.parts];
    return (
      before !== undefined && (before.length !== now.length || now.some((part, at) => !Object.is(part, before[at])))
    );
  }
}
