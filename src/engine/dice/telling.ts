/** A roll in words: "d20: 13, 2d6+3: 3 3 = 9". */
import { isObject, keyOf } from '../plain-data.js';
import type { Dice } from './dice.js';
import { type FaceGroup, rollWithFaces } from './faces.js';
import { inventoryOf, isOneDie, notationOf } from './written.js';

/** Rolls exactly as `rollFrom` would. Dice that the game did not name are told by their notation. */
export function rollToTell<T>(dice: Dice<T>, stream: number): { outcome: T; groups: FaceGroup[] } {
  const { outcome, groups } = rollWithFaces(dice, stream);
  if (groups.length === 0 || groups.some(({ name }) => name !== undefined)) return { outcome, groups };
  const notation = notationOf(dice);
  if (notation === undefined && groups.some(({ written }) => written !== undefined)) return { outcome, groups };
  const faces = groups.flatMap((group) => group.faces);
  const isPlain = isObject(outcome) || (faces.length === 1 && faces[0] === outcome);
  const result = isPlain ? undefined : `${notation === undefined ? 'gives' : '='} ${outcome}`;
  return { outcome, groups: [{ written: notation ?? inventoryOf(dice), faces, result }] };
}

const isBare = ({ name, written, result }: FaceGroup): boolean =>
  name === undefined && result === undefined && (written === undefined || isOneDie(written));

export function describeFaces(groups: readonly FaceGroup[]): string {
  // Like dice that are rolled one after another are told as one handful.
  const handfuls: FaceGroup[] = [];
  for (const group of groups) {
    const last = handfuls.at(-1);
    if (last !== undefined && isBare(last) && isBare(group) && last.written === group.written)
      last.faces.push(...group.faces);
    else handfuls.push({ ...group, faces: [...group.faces] });
  }
  const texts = handfuls.map((group) => {
    const { name, written, faces, result } = group;
    const count = isBare(group) && faces.length > 1 ? faces.length : '';
    const shown = faces.map((face) => (isObject(face) ? keyOf(face) : String(face)));
    const heading = name ?? (written && `${count}${written}${faces.length > 0 ? ':' : ''}`);
    return [heading, ...shown, result].filter((word) => word !== undefined).join(' ');
  });
  return texts.join(', ');
}
