import * as dicesim from 'dicesim';

const { always, battle, choice, combine, decimal, defineGame, definePlay, defineStrategy, die, flag } = dicesim;
const { exact, InputError, integer, integers, pool, RunError, simulate, solve, weighted } = dicesim;
const show = (name, value) => console.log(name, JSON.stringify(value));
const rounded = (value) => Number(value.toFixed(9));

const duel = defineGame({
  name: 'duel',
  rules: { life: integer(9), odds: decimal(0.25), wild: flag(true), kind: choice(['a', 'b']), lucky: integers([6]) },
  metrics: { hits: { perPlayer: true }, rounds: {} },
  setup({ life, odds, wild, lucky }, { hits, rounds }) {
    const blows = {
      jab: pool(3, die(6)).keepHighest(2).count((face) => face > 2 || lucky.includes(face)),
      swing: combine([die(4).explode(wild ? 1 : 0), weighted([[0, 1 - odds], [1, odds]])], (a, b) => a * b),
    };
    return definePlay({
      players: 2,
      start: () => ({ seat: 0, life: [life, life] }),
      actions: ['jab', 'swing'],
      step(state, table) {
        const damage = table.roll(blows[table.ask(state.seat)], state.seat) + table.pick([3, 1]);
        table.count(hits, state.seat, Math.sign(damage));
        table.count(rounds, undefined, state.seat);
        state.life[1 - state.seat] = Math.max(0, state.life[1 - state.seat] - damage);
        if (state.life.includes(0)) table.win(state.seat, state.life);
        state.seat = 1 - state.seat;
      },
    });
  },
  strategies: { jabs: () => 'jab' },
});
const swings = defineStrategy(duel, { name: 'swings', setup: () => always('swing') });

const stages = new Set();
const run = await simulate(
  { game: duel, strategies: ['jabs', swings, 'random'], swapSeats: true, n: 3000, seed: 1 },
  { onProgress: ({ stage }) => stages.add(stage), signal: AbortSignal.timeout(100_000), stepTimeout: 30 },
);
show('stages', [...stages]);
for (const { strategies, wins, winRate, length, metrics, scores } of run.cells) {
  show('run', [strategies, wins, rounded(winRate.low), rounded(length.mean), metrics.map(({ sum }) => sum), scores[0].max]);
}
show('ranking', run.groups[0].ranking);

const threaded = await simulate({ game: battle, strategies: 'nash', n: 2000, seed: 'x' }, { workers: 2, exact: true });
show('threaded', [threaded.cells[0].wins, rounded(threaded.cells[0].exact.winRate)]);

const worked = await exact({ game: duel, sweep: { life: [3, 4] } }, { maxStates: 1e5 });
show('exact', worked.cells.map(({ rules, winRate, length }) => [rules.life, rounded(winRate.value), rounded(length.mean)]));
show('craps', rounded((await exact({ game: dicesim.goal, preset: 'craps' })).cells[0].winRate.value));
show('mud', rounded((await exact({ game: dicesim.mud })).cells[0].winRate.value));

const [solved] = (await solve({ game: duel, rules: { life: 4 } })).cells;
show('solve', [rounded(solved.value), solved.mix[0]]);
show('chances', die(2).reroll((face) => face === 1).map(String).named('a coin').chain(always).chances());

show('bad input', await simulate({ game: 'battel' }).catch((error) => error instanceof InputError));
const broken = { name: 'broken', setup: () => ({ players: 1, start: () => ({}), step: (state) => state.a.b }) };
show('fault', await simulate({ game: broken }).catch((error) => error instanceof RunError));
