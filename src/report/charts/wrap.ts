/** The width of a text in pixels. */
export type Ruler = (text: string) => number;

/** Where a line may end, from the best place to the worst. */
const BREAKS = [/(?<=, )/, /(?<= )/, /(?<=[,:=_-])/, /(?<=[./])|(?<=\p{Ll})(?=\p{Lu})/u, /(?:)/u];

/** The lines of a text. No letter is lost, spaces included, so texts that differ still do. */
export function wrapped(text: string, room: number, ruler: Ruler, breaks: readonly RegExp[] = BREAKS): string[] {
  const fits = (line: string) => ruler(line.trimEnd()) <= room;
  if (breaks.length === 0 || fits(text)) return [text];
  const lines = [''];
  for (const piece of text.split(breaks[0])) {
    const last = lines.pop() ?? '';
    lines.push(...(fits(last + piece) ? [last + piece] : [last, ...wrapped(piece, room, ruler, breaks.slice(1))]));
  }
  return lines.filter((line) => line !== '');
}

/** Prose is filled word by word. */
export const filled = (text: string, room: number, ruler: Ruler): string[] =>
  wrapped(text, room, ruler, BREAKS.slice(1)).map((line) => line.trimEnd());

/** As `wrapped`, but a word that is too long stays whole. */
export const wrappedAtWords = (text: string, room: number, ruler: Ruler): string[] =>
  wrapped(text, room, ruler, BREAKS.slice(0, 3));
