/** The built-in game that help texts and messages take their examples from, and that a new strategy is written for. */
export const showcase = { game: 'battle', strategy: 'defensive', opponent: 'nash', sweep: 'startLife=1..5' } as const;
