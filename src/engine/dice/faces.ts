import { sameData } from '../plain-data.js';
import { FACES_STREAM, rollFrom } from '../random/stream.js';
import { StreamLuck } from '../random/streams.js';
import type { Dice } from './dice.js';
import { chanceOf, type Distribution, forEachCombination } from './distribution.js';
import type { Combined } from './recipe.js';

/** The faces that a person sees, in groups where the dice were named. */
export interface FaceGroup {
  name?: string;
  /** How the dice are written, such as `2d6+3`, where they have no name. */
  written?: string;
  faces: unknown[];
  result?: string;
}

const MOST_TRIAL_ROLLS = 3e6;

const facesLuck = new StreamLuck(FACES_STREAM);

function weightOf({ outcomes, weights }: Distribution<unknown>, outcome: unknown): bigint {
  return weights[outcomes.findIndex((candidate) => sameData(candidate, outcome))] ?? 0n;
}

function labelled<T>({ label, written }: Combined<T>, outcome: T, groups: FaceGroup[]): FaceGroup[] {
  if (groups.length === 0 || (label === undefined && typeof written !== 'string')) return groups;
  const faces = groups.flatMap((group) => group.faces);
  const isPlain = faces.length === 1 && faces[0] === outcome;
  if (label === undefined) return [{ written: String(written), faces, result: isPlain ? undefined : `= ${outcome}` }];
  return [{ name: label.name, faces, result: label.describe && `(${label.describe(outcome)})` }];
}

/** Draws faces that give `outcome`, each way as often as real dice would show it. */
function facesFor<T>(dice: Dice<T>, outcome: T): FaceGroup[] {
  const { recipe } = dice;
  if (recipe.kind === 'faces') return recipe.visible ? [{ faces: [outcome] }] : [];
  if (recipe.kind === 'chained') {
    const firsts = recipe.first.chances();
    const odds = firsts.map(([first, chance]) => {
      const next = recipe.next(first).distribution();
      return chance * chanceOf(weightOf(next, outcome), next.total);
    });
    const [first] = firsts[facesLuck.pick(odds)];
    return [...facesFor(recipe.first, first), ...facesFor(recipe.next(first), outcome)];
  }
  if (!recipe.parts.every((part) => part.rollsWhole())) return facesByTrial(recipe, outcome);
  const ways: unknown[][] = [];
  const odds: number[] = [];
  const total = weightOf(dice.distribution(), outcome);
  const parts = recipe.parts.map((part) => part.distribution());
  forEachCombination(parts, (values, weight) => {
    if (!sameData(recipe.merge(...values), outcome)) return;
    ways.push([...values]);
    odds.push(chanceOf(weight, total));
  });
  const way = ways[facesLuck.pick(odds)];
  const groups = recipe.parts.flatMap((part, index) => facesFor(part, way[index]));
  return labelled(recipe, outcome, groups);
}

/** A roll whose faces are found only if they are asked for. */
interface Thrown<T> {
  outcome: T;
  groups(): FaceGroup[];
}

let tablesRolled = 0;

function thrown<T>(dice: Dice<T>, stream: number): Thrown<T> {
  const { recipe } = dice;
  if (recipe.kind === 'faces' || dice.rollsWhole()) {
    tablesRolled++;
    const outcome = rollFrom(stream, dice);
    return { outcome, groups: () => facesFor(dice, outcome) };
  }
  if (recipe.kind === 'combined') return thrownInParts(recipe, stream);
  const first = thrown(recipe.first, stream);
  const next = thrown(recipe.next(first.outcome), stream);
  return { outcome: next.outcome, groups: () => [...first.groups(), ...next.groups()] };
}

function thrownInParts<T>(recipe: Combined<T>, stream: number): Thrown<T> {
  const parts = recipe.parts.map((part) => thrown(part, stream));
  const outcome = recipe.merge(...parts.map((part) => part.outcome));
  const groups = () => parts.flatMap((part) => part.groups());
  return { outcome, groups: () => labelled(recipe, outcome, groups()) };
}

/** For parts that fall in too many ways to list: throws them until they give `outcome`. A freak one gets no faces. */
function facesByTrial<T>(recipe: Combined<T>, outcome: T): FaceGroup[] {
  for (const end = tablesRolled + MOST_TRIAL_ROLLS; tablesRolled < end; ) {
    const trial = thrownInParts(recipe, FACES_STREAM);
    if (sameData(trial.outcome, outcome)) return trial.groups();
  }
  return labelled(recipe, outcome, [{ faces: [] }]);
}

/** Rolls exactly as `rollFrom` would, and finds faces to show from a stream of their own. */
export function rollWithFaces<T>(dice: Dice<T>, stream: number): { outcome: T; groups: FaceGroup[] } {
  const { outcome, groups } = thrown(dice, stream);
  return { outcome, groups: groups() };
}
