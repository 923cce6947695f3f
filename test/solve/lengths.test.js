import { expect, test } from 'vitest';
import { evaluate } from '../../src/solve/evaluate/evaluate.js';
import { GraphBuilder, NOBODY } from '../../src/solve/graph.js';
import { Work } from '../../src/solve/work.js';

const [HITS, HIT, CUT] = [5, 0.25, 1e-4];

/** It ends at the fifth hit. Beside that it wanders among `places`, which changes nothing but the graph's size. */
function waitingAmong(places) {
  const builder = new GraphBuilder(0);
  for (let node = 0; node < HITS * places; node++) {
    const [hits, place] = [Math.floor(node / places), node % places];
    builder.addNode(NOBODY, 1);
    builder.addChoice();
    builder.addEdge(~1, CUT, 1);
    for (const onwards of [0, 1, 2].map((add) => (3 * place + add) % places)) {
      builder.addEdge(hits * places + onwards, (1 - HIT - CUT) / 3, 1);
      builder.addEdge(hits + 1 === HITS ? ~0 : (hits + 1) * places + onwards, HIT / 3, 1);
    }
  }
  return builder.build([{ drawn: false, seats: [0] }, undefined]);
}

const ways = (of, taken) => (taken === 0 ? 1 : (ways(of - 1, taken - 1) * of) / taken);

test.each([1, 50, 1000])('lengths among %i places are those of waiting for five hits', async (places) => {
  const work = new Work({});
  const { lengthChances, tail } = await work.compute(evaluate(waitingAmong(places), work));
  expect(lengthChances.length).toBeGreaterThan(100);
  for (const [length, chance] of lengthChances.slice(0, 100).entries()) {
    const right = length < HITS ? 0 : ways(length - 1, HITS - 1) * HIT ** HITS * (1 - HIT - CUT) ** (length - HITS);
    expect(chance).toBeCloseTo(right, 14);
  }
  expect(tail).toBeCloseTo(1 - (HIT / (HIT + CUT)) ** HITS, 12);
});
