/** A solved strategy lists what to do in each state. Here that becomes one table, with an axis for each part of the state. */
import { isObject } from '../../engine/plain-data.js';
import type { Listing } from '../../engine/strategy.js';
import { type Bool, Node, type Num } from '../graph.js';
import { unsupported } from '../refusal.js';
import { keysOf } from '../trace/keys.js';
import type { Lanes } from '../trace/lanes.js';
import { get } from '../trace/objects.js';
import { alternatives, Fields, isOwned, List, type Value } from '../trace/values.js';

const MOST_ENTRIES = 2 ** 22;
const TOO_LARGE = 'a solved strategy has too many kinds of position';

/** The keys of each object in a state. Anything else is null, and has an axis. */
type Outline = null | { list: boolean; parts: [key: string, outline: Outline][] };

interface Table {
  /** The values that the listed states have, on each axis. */
  axes: unknown[][];
  /** Indices into `choices`. */
  entries: Int32Array;
  choices: unknown[];
}

const known = new WeakMap<Listing, Map<string, Table>>();

function outlineOf(lanes: Lanes, value: Value, leaves: Value[]): Outline {
  if (!isOwned(value)) {
    if (alternatives(value).some((each) => isObject(each) && !(each instanceof Node)))
      unsupported('a solved strategy meets a state whose shape changes');
    leaves.push(value);
    return null;
  }
  const length = value instanceof List ? lanes.seen(value.length) : 0;
  if (typeof length !== 'number') unsupported('a solved strategy meets a state whose shape changes');
  const keys = value instanceof Fields ? keysOf(value) : Array.from({ length }, (_, at) => String(at));
  return {
    list: value instanceof List,
    parts: keys.map((key) => [key, outlineOf(lanes, get(lanes, value, key), leaves)]),
  };
}

/** False for a state with another outline. */
function flatten(state: unknown, outline: Outline, leaves: unknown[]): boolean {
  if (outline === null) return leaves.push(state) > 0 && !isObject(state);
  if (!isObject(state) || Array.isArray(state) !== outline.list) return false;
  let count = 0;
  for (const key in state) {
    const part = outline.parts[count++];
    if (key !== part?.[0] || !flatten(state[key], part[1], leaves)) return false;
  }
  return count === outline.parts.length;
}

function tableOf(listing: Listing, outline: Outline, size: number): Table {
  const axes = Array.from({ length: size }, () => new Map<unknown, number>());
  const choices = new Map<unknown, number>([[listing.otherwise, 0]]);
  const placeIn = (places: Map<unknown, number>, value: unknown) =>
    places.get(value) ?? places.set(value, places.size).size - 1;
  const rows: number[] = [];
  for (const [state, choice] of listing.entries()) {
    const leaves: unknown[] = [];
    if (!flatten(state, outline, leaves)) continue;
    for (const [axis, places] of axes.entries()) rows.push(placeIn(places, leaves[axis]));
    rows.push(placeIn(choices, choice));
    if (axes.reduce((product, places) => product * places.size, 1) > MOST_ENTRIES) unsupported(TOO_LARGE);
  }
  const entries = new Int32Array(axes.reduce((product, places) => product * places.size, 1));
  for (let at = 0; at < rows.length; at += size + 1)
    entries[axes.reduce((index, places, axis) => index * places.size + rows[at + axis], 0)] = rows[at + size];
  return { axes: axes.map((places) => [...places.keys()]), entries, choices: [...choices.keys()] };
}

/** A value's place on an axis, or -1. */
function placeOn(lanes: Lanes, axis: readonly unknown[], value: Value): Num {
  const places = Object.fromEntries(axis.flatMap((each, place) => (typeof each === 'number' ? [[each, place]] : [])));
  const found = lanes.each(value, (each) =>
    each instanceof Node && each.kind !== 'bool'
      ? get(lanes, places, each)
      : lanes.each(lanes.listed(each), (one) => axis.indexOf(one)),
  );
  return lanes.number(lanes.each(found, (place) => place ?? -1));
}

export function lookUpState(lanes: Lanes, listing: Listing, state: Value): Value {
  const { graph } = lanes;
  const leaves: Value[] = [];
  const outline = outlineOf(lanes, state, leaves);
  const tables = known.get(listing) ?? new Map<string, Table>();
  const key = JSON.stringify(outline);
  const table = tables.get(key) ?? tableOf(listing, outline, leaves.length);
  known.set(listing, tables.set(key, table));
  if (table.entries.length === 0) return listing.otherwise;
  let [index, unlisted]: [Num, Bool] = [0, false];
  for (const [at, axis] of table.axes.entries()) {
    const place = placeOn(lanes, axis, leaves[at]);
    unlisted = graph.or(unlisted, graph.compare('lt', place, 0));
    index = graph.arithmetic('add', graph.arithmetic('mul', index, axis.length), place);
  }
  const entry = typeof index === 'number' ? (table.entries[index] ?? 0) : graph.load(index, table.entries);
  return lanes.choice(graph.select(unlisted, 0, entry), table.choices);
}
