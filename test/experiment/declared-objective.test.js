import { expect, test } from 'vitest';
import { planFor, simulate } from '../support/simulate.js';

const gameFor = (objective) => ({
  name: 'fixed-scores',
  objective,
  setup: () => ({ players: 3, start: () => ({}), step: (_, table) => table.finish([5, 1, 7]) }),
});
const objectiveOf = async (objective, flags) =>
  (await simulate({ game: gameFor(objective), n: 10, seed: '1' }, flags)).cells[0].objective;

test("a game's objective is the default, and a flag overrides it without changing which score is best", async () => {
  expect(await objectiveOf({ minimize: 'score' })).toMatchObject({ measure: 'score', direction: 'minimize', value: 5 });
  expect(await objectiveOf({ minimize: 'score' }, { maximize: 'margin' })).toMatchObject({ value: 4 });
});

test.each([['score'], [{}], [{ maximise: 'win' }], [{ maximize: 'win', minimize: 'length' }]])(
  'the objective %j is refused',
  (objective) => expect(planFor({ game: gameFor(objective) })).rejects.toThrow("must be { maximize: 'MEASURE' }"),
);

test('an unknown measure is refused with the list', () =>
  expect(planFor({ game: gameFor({ maximize: 'gold' }) })).rejects.toThrow(
    /game declares.*score, margin and seatEdge/,
  ));
