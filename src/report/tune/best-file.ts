/** Apart from what makes it, which those who only name it need not load. */
export const BEST_FILE = 'best-rule-set.json';
