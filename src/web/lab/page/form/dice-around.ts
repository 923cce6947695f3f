/** The same dice with a little less and a little more, such as 2d6+1 to 2d6+5 for 2d6+3. */
export function diceAround(notation: string): string {
  const [, dice, bonus = '0'] = /^(.*?)\s*([+-]\s*\d+)?$/s.exec(notation) ?? [];
  const bonuses = [-2, -1, 0, 1, 2].map((change) => Number(bonus.replace(/\s/g, '')) + change);
  return bonuses.map((each) => dice + (each > 0 ? `+${each}` : each || '')).join(',');
}
