import { ContractError } from '../../engine/errors.js';
import type { Work } from '../work.js';
import type { Evaluation } from './evaluate.js';

/** Puts together a race from each seat's run on its own. Seat `first` takes the first step. */
export function race(solos: readonly Evaluation[], first: number, work: Work): Evaluation {
  solos.forEach(({ endings }, seat) => {
    if (endings.every(({ ending }) => !ending.drawn && !ending.scores && String(ending.seats) === String(seat))) return;
    throw new ContractError(
      'The game declares structure.race, but can end other than by a plain win for the seat that moves.',
    );
  });
  const finishes = solos.map(({ lengthChances }) => lengthChances ?? work.refuse('a race lasts too many turns'));
  // By seat and turn: the chance of still racing after it, summed from the far end to keep small chances exact.
  const racing = finishes.map((chances, seat) => {
    const left = new Array<number>(chances.length + 1).fill(solos[seat].neverEnds);
    for (let turn = chances.length - 2; turn >= 0; turn--) left[turn] = left[turn + 1] + chances[turn + 1];
    return left;
  });
  const stillRacing = racing.map((left) => left[0]);
  const wins = solos.map(() => 0);
  const lengthChances = [0];
  // A solo is followed only where it can end, so a racer who may be stuck for ever would be counted short.
  const counts = solos.every((solo) => solo.counts !== undefined) ? solos[0].counts?.map(() => 0) : undefined;
  for (let turn = 1; finishes.some((chances) => turn < chances.length); turn++) {
    for (let place = 0; place < solos.length; place++) {
      const seat = (first + place) % solos.length;
      const ifOthersRace = (amount: number) =>
        stillRacing.reduce((product, left, other) => product * (other === seat ? 1 : left), amount);
      const chance = ifOthersRace(finishes[seat][turn] ?? 0);
      for (const [column, mean] of solos[seat].countsByLength?.[turn - 1]?.entries() ?? [])
        if (counts !== undefined) counts[column] += ifOthersRace(mean);
      stillRacing[seat] = racing[seat][turn] ?? solos[seat].neverEnds;
      wins[seat] += chance;
      lengthChances.push(chance);
    }
  }
  const moment = (power: number) => lengthChances.reduce((sum, chance, length) => sum + chance * length ** power, 0);
  return {
    endings: wins.map((chance, seat) => ({ ending: { drawn: false, seats: [seat] }, chance })),
    neverEnds: solos.reduce((product, { neverEnds }) => product * neverEnds, 1),
    lengthMoments: [moment(1), moment(2)],
    lengthChances,
    tail: solos.reduce((sum, { tail }) => sum + tail, 0),
    states: solos.reduce((sum, { states }) => sum + states, 0),
    counts,
  };
}
