import { defineGame } from 'dicesim';

/** A game made of one play object, for tests that need nothing more. */
export const gameOf = (play, extra = {}) =>
  defineGame({ name: 'toy', setup: () => ({ players: 1, start: () => ({}), ...play }), ...extra });
