import { isObject, keyOf, sameData } from '../plain-data.js';
import { FACES_STREAM, rollFrom } from '../random/stream.js';
import { StreamLuck } from '../random/streams.js';
import type { Dice } from './dice.js';
import { chanceOf, type Distribution, forEachCombination } from './distribution.js';
import type { Combined } from './recipe.js';

/** The faces that a person sees, in groups where the dice were named. */
export interface FaceGroup {
  name?: string;
  faces: unknown[];
  result?: string;
}

const facesLuck = new StreamLuck(FACES_STREAM);

function weightOf({ outcomes, weights }: Distribution<unknown>, outcome: unknown): bigint {
  return weights[outcomes.findIndex((candidate) => sameData(candidate, outcome))] ?? 0n;
}

function labelled<T>({ label }: Combined<T>, outcome: T, groups: FaceGroup[]): FaceGroup[] {
  if (label === undefined || groups.length === 0) return groups;
  return [{ name: label.name, faces: groups.flatMap((group) => group.faces), result: label.describe?.(outcome) }];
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

/** Rolls exactly as `rollFrom` would, and finds faces to show from a stream of their own. */
export function rollWithFaces<T>(dice: Dice<T>, stream: number): { outcome: T; groups: FaceGroup[] } {
  const { recipe } = dice;
  if (recipe.kind === 'faces' || dice.rollsWhole()) {
    const outcome = rollFrom(stream, dice);
    return { outcome, groups: facesFor(dice, outcome) };
  }
  if (recipe.kind === 'chained') {
    const first = rollWithFaces(recipe.first, stream);
    const next = rollWithFaces(recipe.next(first.outcome), stream);
    return { outcome: next.outcome, groups: [...first.groups, ...next.groups] };
  }
  const parts = recipe.parts.map((part) => rollWithFaces(part, stream));
  const outcome = recipe.merge(...parts.map((part) => part.outcome));
  const groups = parts.flatMap((part) => part.groups);
  return { outcome, groups: labelled(recipe, outcome, groups) };
}

export function describeFaces(groups: readonly FaceGroup[]): string {
  const texts = groups.map(({ name, faces, result }) => {
    const shown = faces.map((face) => (isObject(face) ? keyOf(face) : String(face))).join(' ');
    return `${name === undefined ? '' : `${name} `}${shown}${result === undefined ? '' : ` (${result})`}`;
  });
  return texts.join(groups.some((group) => group.name !== undefined) ? ', ' : ' ');
}
