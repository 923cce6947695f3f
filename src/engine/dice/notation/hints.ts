/** What players and other dice rollers write, with how it is written here. */
const HINTS: [typed: RegExp, hint: string][] = [
  [/^(dis)?adv|^dis$/, 'Advantage is 2d20kh1, and disadvantage is 2d20kl1.'],
  [/^(drop|keep|best|worst|high|low|[hl]$)/, 'To keep the highest three, write 4d6kh3; to drop the lowest, 4d6dl1.'],
  [/^(explod|ace|e$)/, 'Dice explode with !, as in 3d6!.'],
  [/^(reroll|rr$)/, 'Reroll ones with r, as in 2d6r, or once with ro.'],
  [/^(c[sf]|s[ad]?|uo?)$/, 'The critical, sorting and unique modifiers are not read.'],
  [/^\p{L}{3}/u, 'Give only the dice, without words.'],
];

/** Advice on the word at which reading stopped, if there is any to give. */
export function hintAt(source: string, column: number): string | undefined {
  const characters = [...source.toLowerCase()];
  const after = /^\p{L}+/u.exec(characters.slice(column - 1).join(''))?.[0];
  if (after === undefined) return undefined;
  const before = /\p{L}*$/u.exec(characters.slice(0, column - 1).join(''))?.[0];
  return HINTS.find(([typed]) => typed.test(before + after))?.[1];
}
