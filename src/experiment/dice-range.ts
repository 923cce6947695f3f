const WHOLE = /(\d+)/;

/** A range within dice, as in `2d6+0..4` or `1d6..4d6`: the text before it, the range of numbers, and the text after. */
export function rangeInDice(text: string): [before: string, range: string, after: string] | undefined {
  const [, low, high, step = ''] = /^(.*?)\.\.(.*?)(:\d+)?$/s.exec(text.replace(/\s/g, '').toLowerCase()) ?? [];
  if (low === undefined) return undefined;
  const [from, to] = [low, high].map((end) => end.replace(/^d/, '1d').split(WHOLE));
  const differing = [...from.keys()].filter((at) => from[at] !== to[at]);
  const [at] = differing;
  if (from.length === to.length && differing.length === 1 && WHOLE.test(from[at])) {
    const before = from.slice(0, at).join('');
    return [
      low.startsWith('d') ? before.replace(/^1d/, 'd') : before,
      `${from[at]}..${to[at]}${step}`,
      from.slice(at + 1).join(''),
    ];
  }
  const [, before, range, after] = /^(.*?)(\d+\s*\.\.\s*\d+(?:\s*:\s*\d+)?)(.*)$/s.exec(text) ?? [];
  // In 1d4..2d8, the 4..2 is no range.
  return range === undefined || (/d\s*$/i.test(before) && /^\s*d\d/i.test(after)) ? undefined : [before, range, after];
}
