/** The shape of a state: a tree of places, each with all that it may hold. */
import { sameData } from '../../engine/plain-data.js';
import { isInt, LEAST_INT, MOST_INT } from '../graph.js';
import type { Value } from '../trace/values.js';
import { type Sample, type Sighting, Snapshot } from './sample.js';

/** Bounds that few numbers of a game pass, and whose products still fit in 32 bits. */
const WIDE = 2 ** 14;
const NARROW = 8;
const FEWEST_FOR_NARROW = 100;
const LONGEST_CYCLE = 8;

export interface Slot {
  /** Text, flags, null, and objects that all games share. Tracing adds those that the sample did not show. */
  labels: Value[];
  /** Without bounds they are doubles. */
  numbers?: { bounds?: [low: number, high: number] };
  list?: { length: Slot; items: Slot[] };
  fields?: Map<string, Slot>;
  /** What it holds step after step, round and round, in every game. It then needs no column. */
  cycle?: Value[];
}

/** A `bold` shape trusts that what the sample often showed always holds. */
export class Shaper {
  /** Every cycle's length divides this. */
  period = 1;

  constructor(
    private readonly sample: Sample,
    private readonly bold: boolean,
    private readonly cycles: boolean,
  ) {}

  /** `always` says that the place exists at every step. */
  slotOf(sightings: readonly Sighting[], always: boolean): Slot {
    const [labels, numbers, lists, objects] = [new Set<Value>(), [] as Sighting[], [] as Sighting[], [] as Sighting[]];
    for (const sighting of sightings) {
      const { value } = sighting;
      if (typeof value === 'number') numbers.push(sighting);
      else if (!(value instanceof Snapshot)) labels.add(value);
      else if (this.sample.isShared(value)) labels.add(value.original);
      else (Array.isArray(value.original) ? lists : objects).push(sighting);
    }
    const only = (some: Sighting[]) => always && some.length === sightings.length;
    return {
      labels: [...labels],
      numbers: numbers.length > 0 ? { bounds: this.boundsOf(numbers) } : undefined,
      list: lists.length > 0 ? this.listOf(lists, only(lists)) : undefined,
      fields: objects.length > 0 ? this.fieldsOf(objects, only(objects)) : undefined,
      cycle: always && lists.length + objects.length === 0 ? this.cycleOf(sightings) : undefined,
    };
  }

  private boundsOf(sightings: readonly Sighting[]): [number, number] | undefined {
    let [low, high] = [Infinity, -Infinity];
    for (const { value } of sightings) {
      if (!isInt(value)) return undefined;
      [low, high] = [Math.min(low, value as number), Math.max(high, value as number)];
    }
    // The faces of a die and the seats are, where the top of a count is not.
    const isCommon = (bound: number) =>
      2 * (high - low + 1) * sightings.filter(({ value }) => value === bound).length > sightings.length;
    if (
      this.bold &&
      sightings.length >= FEWEST_FOR_NARROW &&
      low < high &&
      high - low < NARROW &&
      isCommon(low) &&
      isCommon(high)
    )
      return [low, high];
    const reach = 2 ** Math.ceil(Math.log2(Math.max(WIDE, 16 * high, -16 * low)));
    return [this.bold && low >= 0 ? 0 : Math.max(-reach, LEAST_INT), Math.min(reach - 1, MOST_INT)];
  }

  private listOf(sightings: readonly Sighting[], always: boolean): Slot['list'] {
    const itemsOf = ({ value }: Sighting) => (value as Snapshot).parts;
    const lengths = sightings.map((each) => ({ value: itemsOf(each).length, step: each.step }));
    const longest = lengths.reduce((most, { value }) => Math.max(most, value), 0);
    if (lengths.every(({ value }) => value === longest)) {
      const items = Array.from({ length: longest }, (_, at) => this.slotOf(partOf(sightings, at), always));
      return {
        items,
        length: { labels: [], numbers: { bounds: [0, longest] }, cycle: always ? [longest] : undefined },
      };
    }
    const room = longest + (this.bold ? 0 : 2 + (longest >> 1));
    const all = sightings.flatMap((each) => itemsOf(each).map((value) => ({ value, step: each.step })));
    const item = this.slotOf(all, false);
    return {
      items: Array.from({ length: room }, () => copyOf(item)),
      length: { labels: [], numbers: { bounds: [0, room] } },
    };
  }

  /** Objects with other keys than the first are left to the plain player. */
  private fieldsOf(sightings: readonly Sighting[], always: boolean): Slot['fields'] {
    const keysOf = ({ value }: Sighting) => (value as Snapshot).keys ?? [];
    const keys = keysOf(sightings[0]);
    const alike = sightings.filter((each) => sameData(keysOf(each), keys));
    return new Map(keys.map((key, at) => [key, this.slotOf(partOf(alike, at), always)]));
  }

  private cycleOf(sightings: readonly Sighting[]): Value[] | undefined {
    const plain = ({ value }: Sighting) => (value instanceof Snapshot ? value.original : value);
    for (let length = 1; length <= (this.cycles ? LONGEST_CYCLE : 1); length++) {
      if (length % this.period !== 0 && this.period % length !== 0) continue;
      const cycle: Value[] = [];
      const repeats = sightings.every((each) => {
        if (each.step === cycle.length && each.step < length) cycle.push(plain(each));
        return Object.is(cycle[each.step % length], plain(each));
      });
      if (!repeats || (length > 1 && !sightings.some(({ step }) => step >= 2 * length))) continue;
      this.period = Math.max(this.period, length);
      return cycle;
    }
    return undefined;
  }
}

const partOf = (sightings: readonly Sighting[], at: number): Sighting[] =>
  sightings.map(({ value, step }) => ({ value: (value as Snapshot).parts[at], step }));

const copyOf = ({ labels, numbers, list, fields }: Slot): Slot => ({
  labels: [...labels],
  numbers,
  list: list && { length: copyOf(list.length), items: list.items.map(copyOf) },
  fields: fields && new Map([...fields].map(([key, slot]) => [key, copyOf(slot)])),
});
