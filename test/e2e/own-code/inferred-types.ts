// Compiled by library.test.js. Each expected error shows that a type was inferred and did not fall back to any.
import { choice, defineGame, definePlay, defineStrategy, dice, die, integer, simulate } from 'dicesim';

const game = defineGame({
  name: 'typed',
  rules: { target: integer(10), mode: choice(['fast', 'slow']), damage: dice('2d6') },
  presets: { weak: { damage: 'd4' } },
  metrics: { sixes: {} },
  setup(rules, metrics) {
    // @ts-expect-error: not one of the choices
    if (rules.mode === 'quick') throw new Error();
    rules.damage.map((total) => total.toFixed());
    // @ts-expect-error: dice, not text
    rules.damage.trim();
    return definePlay({
      players: 1,
      start: () => ({ total: 0 }),
      actions: ['roll', 'stop'],
      step(state, table) {
        // @ts-expect-error: not an action
        if (table.ask(0) === 'hold') table.lose();
        // @ts-expect-error: the faces are words
        state.total = table.roll(die(['hit', 'miss']));
        // @ts-expect-error: not a metric
        table.count(metrics.fives);
      },
    });
  },
  strategies: {
    always: () => 'roll',
    moody: { params: { mood: dice('d6') }, setup: (_, { mood }) => mood.map((face) => (face > 3 ? 'roll' : 'stop')) },
    // @ts-expect-error: not a part of the state
    wrong: (state) => (state.score > 1 ? 'stop' : 'roll'),
  },
});

// @ts-expect-error: not an action
export const lazy = defineStrategy(game, { setup: () => () => 'sleep' });

export const rate: number | undefined = (await simulate({ game, strategies: ['always', () => 'stop'] })).cells[0]
  .winRate?.value;
