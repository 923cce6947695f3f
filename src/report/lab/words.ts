/** The shared messages advise flags and commands. A lab page has controls in their place. */
const CONTROLS: [RegExp, string][] = [
  [/ Raise --max-states \(now [\d,]+\), or (.)/g, ' $1'],
  [/ Raise --max-states \(now [\d,]+\)\./g, ''],
  [/, or raise --max-states \(now [\d,]+\)/g, ''],
  [/`sim run`/g, '“Simulate”'],
  [/`sim tune`/g, '“Tune”'],
  [/--budget\b/g, '“Budget”'],
  [/`sim exact`/g, '“Exact odds”'],
  [/`sim solve`/g, '“Best play”'],
  [/`sim play --hints`/g, '“Play”, with its hints,'],
  [/With --policy, sim solve/g, 'At the command line, sim solve --policy'],
  [/--max-steps\b/g, '“Step limit”'],
  [/, or give --precision to say how small a gap does not matter/g, ''],
  [/--n\b|^n(?= (?:must|is) )/g, '“Games”'],
  [/^maxSteps\b/, '“Step limit”'],
  [/\bleave out --exact\b/gi, 'do without exact odds'],
  [/--at-least\b/g, '“At least”'],
  [/\bpass (?=--m(?:ax|in)imize)/g, 'choose '],
  [/--maximize (\w+)/g, 'the aim “highest $1”'],
  [/--minimize (\w+)/g, 'the aim “lowest $1”'],
  [/--(?:strategy|opponent) (\w+)/g, 'the strategy $1'],
  [/a fixed --opponent/g, 'a fixed opponent'],
];

export const inLabWords = (message: string): string =>
  CONTROLS.reduce((text, [flag, control]) => text.replace(flag, control), message).replace(/\. use /g, '. Use ');
