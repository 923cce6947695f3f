import { dataText } from '../../../engine/data-text.js';
import { type Line, rollsTold } from '../../../engine/narrator.js';
import type { ToldLine } from '../protocol.js';

/** More dice than these are left to the text. */
const MOST_DRAWN = 60;

/** A line of a game's story, with the dice to draw for it. */
export function toldLine(line: Line): ToldLine {
  const roll = rollsTold.get(line);
  if (roll === undefined || roll.groups.flatMap(({ faces }) => faces).length > MOST_DRAWN) return line;
  const groups = roll.groups.map(({ name, written, faces, result = '' }) => ({
    name: name ?? (/^d6$/.test(written ?? '') ? '' : (written ?? '')),
    faces: faces.map((face) => (typeof face === 'object' ? dataText(face) : String(face))),
    result,
  }));
  return { ...line, dice: { roller: roll.roller, groups } };
}
