/** Moves a state between its columns and the values that traced code works on. */
import { type Bool, Node, type Num } from '../graph.js';
import { unsupported } from '../refusal.js';
import { keysOf } from '../trace/keys.js';
import type { Lanes } from '../trace/lanes.js';
import { asList, fieldsOf, get, itemAt, listOf, within } from '../trace/objects.js';
import { equal } from '../trace/operators.js';
import {
  alternatives,
  Callable,
  Fields,
  HOLE,
  isBool,
  isNumber,
  isOwned,
  List,
  NEVER,
  type Value,
} from '../trace/values.js';
import type { Frame } from './columns.js';
import { type Sample, Snapshot } from './sample.js';
import type { Slot } from './slots.js';

const MOST_LABELS = 500;
const OUT_OF_BOUNDS = 'a number or a list in the state grows unusually large or small';
const RESHAPED = 'the state takes a shape that it seldom has';

const isFlag = ({ labels, numbers, list, fields }: Slot): boolean =>
  labels.length === 2 && labels.every(isBool) && !(numbers || list || fields);

/** One of two numbers, such as a seat, is kept as a mask, which is what every use of it needs. */
const isPair = ([low, high]: readonly number[]): boolean => high === low + 1;

/** The opening state, whose objects keep their identity, so that one in two places is found out. */
export function openingOf(lanes: Lanes, sample: Sample): Value {
  const made = new Map<object, Value>();
  const owned = (value: unknown): Value => {
    if (!(value instanceof Snapshot)) return value;
    const { original, keys, parts } = value;
    if (sample.isShared(value)) return original;
    const items = parts.map(owned);
    if (!made.has(original))
      made.set(
        original,
        keys
          ? fieldsOf(
              lanes,
              keys.map((key, at) => [key, items[at]] as const),
            )
          : listOf(lanes, items),
      );
    return made.get(original);
  };
  return owned(sample.opening);
}

export class StateColumns {
  /** Whether a slot had to change, so that everything has to be traced again. */
  grew = false;
  private readonly confined: { live: Bool; high: number; bits: Num }[] = [];
  /** Where each object of the game has been stored already. */
  private readonly stored = new Map<Value, Bool>();

  constructor(
    private readonly lanes: Lanes,
    private readonly frame: Frame,
  ) {}

  read(slot: Slot, step: number): Value {
    const { lanes, frame } = this;
    const { labels, numbers, list, fields, cycle } = slot;
    if (cycle !== undefined) return cycle[step % cycle.length];
    if (isFlag(slot)) return frame.read(slot, 'bool');
    const options = [...labels];
    if (numbers) options.push(this.readNumber(slot));
    if (list)
      options.push(
        listOf(
          lanes,
          list.items.map((item) => this.read(item, step)),
          this.read(list.length, step),
        ),
      );
    if (fields)
      options.push(
        fieldsOf(
          lanes,
          [...fields].map(([key, field]) => [key, this.read(field, step)]),
        ),
      );
    return options.length === 1 ? options[0] : lanes.choice(frame.read(labels, 'int', 0, options.length - 1), options);
  }

  /** Stores what the live games have before this step. */
  write(slot: Slot, given: Value, step: number): void {
    const { lanes } = this;
    lanes.under(true, () => {
      const value = lanes.reached(lanes.seen(given));
      if (slot.cycle !== undefined) this.confirm(slot, slot.cycle[step % slot.cycle.length], value);
      else if (isFlag(slot) && alternatives(value).every(isBool)) this.frame.write(slot, lanes.truth(value), 'bool');
      else
        this.writeAny(
          slot,
          lanes.each(value, (each) => (each instanceof Node && each.kind === 'bool' ? lanes.listed(each) : each)),
          step,
        );
    });
  }

  private confirm(slot: Slot, expected: Value, value: Value): void {
    const same = equal(this.lanes, value, expected);
    if (same === true) return;
    if (slot.cycle?.length === 1) [slot.cycle, this.grew] = [undefined, true];
    else this.lanes.doubt(this.lanes.graph.not(same), 'turns do not go round in the usual order');
  }

  private writeAny(slot: Slot, value: Value, step: number): void {
    const { lanes } = this;
    const isLabel = (each: Value) => !isNumber(each) && !isOwned(each) && !(each instanceof Callable) && each !== HOLE;
    const unknown = new Set(alternatives(value).filter((each) => isLabel(each) && !slot.labels.includes(each)));
    if (slot.labels.length + unknown.size > MOST_LABELS) unsupported('the state holds too many different texts');
    slot.labels.push(...unknown);
    this.grew ||= unknown.size > 0;
    if (!slot.numbers && alternatives(value).some(isNumber)) [slot.numbers, this.grew] = [{}, true];

    const { labels, numbers, list, fields } = slot;
    const kinds: [test: (each: Value) => boolean, write: (some: Value) => void][] = [];
    if (numbers) kinds.push([isNumber, (some) => this.writeNumber(slot, some)]);
    if (list) kinds.push([(each) => each instanceof List, (some) => this.writeList(list, some, step)]);
    if (fields) {
      const fits = (each: Value) =>
        each instanceof Fields && !each.sealed && JSON.stringify(keysOf(each)) === JSON.stringify([...fields.keys()]);
      kinds.push([fits, (some) => fields.forEach((field, key) => void this.write(field, get(lanes, some, key), step))]);
    }
    const tagOf = (each: Value) => {
      const kind = kinds.findIndex(([test]) => test(each));
      return kind < 0 ? labels.indexOf(each) : labels.length + kind;
    };
    lanes.doubt(
      lanes.where(value, (each) => tagOf(each) < 0),
      RESHAPED,
    );
    if (labels.length + kinds.length > 1)
      this.frame.write(
        labels,
        lanes.numbered(value, (each) => Math.max(0, tagOf(each))),
      );
    for (const object of new Set(alternatives(value).filter(isOwned)))
      this.claim(
        object,
        lanes.where(value, (each) => each === object),
      );
    for (const [test, write] of kinds) lanes.under(lanes.where(value, test), () => write(lanes.narrowed(value, test)));
  }

  private claim(object: Value, where: Bool): void {
    const { graph, live } = this.lanes;
    const before = this.stored.get(object) ?? false;
    this.lanes.doubt(graph.and(where, before), 'the same object is in the state twice');
    this.stored.set(object, graph.or(before, graph.and(live, where)));
  }

  private readNumber(slot: Slot): Num {
    const { lanes, frame } = this;
    const bounds = slot.numbers?.bounds;
    if (bounds === undefined) return frame.read(slot, 'float');
    return isPair(bounds)
      ? lanes.graph.select<Num>(frame.read(slot, 'bool'), bounds[1], bounds[0])
      : frame.read(slot, 'int', ...bounds);
  }

  private writeNumber(slot: Slot, value: Value): void {
    const { lanes, frame } = this;
    const bounds = slot.numbers?.bounds;
    const number = bounds ? lanes.integer(value) : lanes.number(value);
    if (bounds) this.confine(number, ...bounds);
    if (bounds && isPair(bounds)) frame.write(slot, lanes.graph.compare('eq', number, bounds[1]), 'bool');
    else frame.write(slot, number, bounds ? 'int' : 'float');
  }

  /** Numbers that must fit in the same bits are tested together, at the end. */
  private confine(number: Num, low: number, high: number): void {
    const { graph, live } = this.lanes;
    const outside = graph.outside(number, low, high);
    if (outside === false) return;
    const group = this.confined.find((each) => each.live === live && each.high === high);
    if (low !== 0 || (high & (high + 1)) !== 0) this.lanes.doubt(outside, OUT_OF_BOUNDS);
    else if (group === undefined) this.confined.push({ live, high, bits: number });
    else group.bits = graph.bitwise('or', group.bits, number);
  }

  /** Call after the last write. */
  checkBounds(): void {
    const { lanes } = this;
    for (const { live, high, bits } of this.confined)
      lanes.doubt(lanes.graph.and(live, lanes.graph.outside(bits, 0, high)), OUT_OF_BOUNDS);
  }

  private writeList({ length, items }: NonNullable<Slot['list']>, value: Value, step: number): void {
    const { lanes } = this;
    const list = asList(lanes, value);
    this.write(length, list.length, step);
    for (const [at, item] of items.entries()) {
      const held = at < list.items.length ? within(lanes, at, list) : false;
      const found = lanes.under(held, () => itemAt(lanes, list, at));
      if (found !== NEVER) lanes.under(held, () => this.write(item, found, step));
    }
  }
}
