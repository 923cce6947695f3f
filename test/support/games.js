import { defineGame, die } from 'dicesim';

/** A game of one step, in which `end` is given the table, the rules and the metrics. */
export const oneStepGame = (players, end, { actions, ...more } = {}) =>
  defineGame({
    name: 'one-step',
    ...more,
    setup: (rules, metrics) => ({
      players,
      start: () => ({}),
      actions,
      step: (_, table) => end(table, rules, metrics),
    }),
  });

/** An experiment whose chances are known. One ticket of 1,000 is drawn, and the strategy `3to12` holds tickets 3 to 12. */
export function lottery(...strategies) {
  const tickets = die(1000);
  const holdings = new Map(strategies.map((name) => [name, name.split('to').map(Number)]));
  const draw = (table) => {
    const [first, last] = holdings.get(table.ask(0));
    const drawn = table.roll(tickets, 0);
    if (drawn >= first && drawn <= last) table.win(0);
    else table.lose();
  };
  return { game: oneStepGame(1, draw, { actions: strategies }), strategies };
}

/** A game made of one play object, for tests that need nothing more. */
export const gameOf = (play, extra = {}) =>
  defineGame({ name: 'toy', setup: () => ({ players: 1, start: () => ({}), ...play }), ...extra });
