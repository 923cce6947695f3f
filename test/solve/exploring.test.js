import { die, exact } from 'dicesim';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { copyData } from '../../src/engine/plain-data.js';
import { integers } from '../../src/solve/explore/growing.js';
import { Copier, WORTH_A_MOULD } from '../../src/solve/explore/moulds.js';
import { StateCodec } from '../../src/solve/explore/state-codec.js';

// Few keys and values, so that two states often have much of their shape in common.
const key = fc.constantFrom('a', 'b', '0', 'length', 'constructor', '"}; throw 1; //');
const leaf = fc.constantFrom(0, 1, -3, 0.5, 2 ** 40, 'a', '', true, null, undefined);
const { fields } = fc.letrec((tie) => ({
  part: fc.oneof({ maxDepth: 2 }, leaf, fc.array(tie('part'), { maxLength: 2 }), tie('fields')),
  fields: fc.dictionary(key, tie('part'), { maxKeys: 2, noNullPrototype: true }),
}));
const partsOf = (value) =>
  typeof value === 'object' && value ? [value, ...Object.values(value).flatMap(partsOf)] : [];

function mouldedOn(sample) {
  const [copier, codec] = [new Copier(), new StateCodec()];
  for (let call = 0; call < WORTH_A_MOULD; call++) codec.encode(copier.copy(sample));
  return { copier, codec };
}

test('a state is copied, encoded and read back the same, whatever shape the code was made for', () => {
  const alike = (sample, other) => {
    const { copier, codec } = mouldedOn(sample);
    for (const state of [sample, other, { ...sample, ...other }]) {
      const copy = copier.copy(state);
      expect(Object.entries(copy)).toEqual(Object.entries(copyData(state)));
      expect(partsOf(copy).filter((part) => partsOf(state).includes(part))).toEqual([]);
      const general = integers();
      codec.encode(state);
      codec.append(state, general);
      expect([...codec.tokens.done()]).toEqual([...general.done()]);
      expect(Object.entries(codec.decode(general.items, 0))).toEqual(Object.entries(state));
    }
  };
  fc.assert(fc.property(fields, fields, alike), { seed: 1, numRuns: 300 });
});

test('an object of a class is refused, though it has the usual keys', () => {
  class Hero {
    life = 3;
  }
  expect(() => mouldedOn({ hero: { life: 3 } }).codec.encode({ hero: new Hero() })).toThrow('holds a Hero');
});

test('hands that meet in more ways than a byte can number give the same answer as the step alone', async () => {
  const [sides, coin] = [{ small: die(12), large: die(20) }, die(2)];
  const rollAction = (action, seat, table) => table.roll(sides[action], seat);
  const cellWith = async (structure) => {
    const setup = () => ({
      players: 2,
      start: () => ({}),
      actions: ['small', 'large'],
      structure,
      step(_state, table) {
        const scores = table.askAll().map((action, seat) => rollAction(action, seat, table));
        table.win(scores[0] === scores[1] ? table.roll(coin) - 1 : Number(scores[1] > scores[0]), scores);
      },
    });
    return (await exact({ game: { name: 'duel', setup }, strategies: ['random'], opponents: ['large'] })).cells[0];
  };
  for (const cell of [await cellWith({ rounds: { rollAction } }), await cellWith(undefined)]) {
    // A d12 beats a d20, or wins the tie, 6 times in 20.
    expect(cell.winRate.value).toBeCloseTo((0.3 + 0.5) / 2, 12);
    expect(cell.scores.map(({ mean }) => mean)).toEqual([expect.closeTo(8.5, 10), expect.closeTo(10.5, 10)]);
  }
});
