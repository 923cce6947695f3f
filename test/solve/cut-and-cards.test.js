import { describe, expect, test } from 'vitest';
import { gameFile } from '../support/play.js';
import { sim, simJson } from '../support/sim.js';

describe.each(['exact', 'solve'])('sim %s', (command) => {
  const threeRolls = (dice, strategy = "'go'") =>
    gameFile(
      `((blow) => ({ players: 1, actions: ['go'], start: () => ({ hits: 0, rolls: 0 }), step(state, table) {
        table.ask(0);
        if (table.roll(blow, 0) > 7) state.hits++;
        if (++state.rolls === 3) state.hits > 0 ? table.win(0) : table.lose();
      } }))(${dice})`,
      `strategies: { own: ${strategy} },`,
    );
  const tailOf = async (path) => (await simJson([command, path, '--no-save'])).cells[0].tail;

  test('counts what is cut from endless explosions, at every roll', async () => {
    const path = threeRolls('d6.explode().map((total) => total + 1)');
    expect((await tailOf(path)) / 6 ** -16).toBeCloseTo(3, 9);
    expect((await sim([command, path, '--no-save'])).stdout).toContain('the tail that was cut off is below');
  });

  test('cuts nothing from explosions that have a depth', async () => {
    expect(await tailOf(threeRolls('d6.explode(3)'))).toBe(0);
  });

  if (command === 'exact') {
    test("counts what is cut from a strategy's dice", async () => {
      const path = threeRolls('d6', "(_view, _seat, luck) => luck.roll(d6.explode()) && 'go'");
      expect((await tailOf(path)) / 6 ** -16).toBeCloseTo(3, 9);
    });
  }
});

describe('a game that deals a card and then looks at the top one', () => {
  const topCard = (deck) =>
    gameFile(`{ players: 1, start: () => ({ deck: ${deck} }), step({ deck }, table) {
      table.deal(deck);
      if (deck[0] === 1) table.win(0); else table.lose();
    } }`);

  test('is refused where equal cards lie apart, since the answer would be 1/3 and not 2/3', async () => {
    const { status, stderr } = await sim(['exact', topCard('[1, 2, 1]'), '--no-save']);
    expect([status, stderr]).toEqual([2, expect.stringContaining('Keep equal cards next to each other')]);
  });

  test('is worked out where they lie together', async () => {
    const { cells } = await simJson(['exact', topCard('[2, 1, 1]'), '--no-save']);
    expect(cells[0].winRate.value).toBeCloseTo(1 / 3, 14);
  });
});
