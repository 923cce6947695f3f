import { die, exact } from 'dicesim';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { componentsOf } from '../../src/solve/components.js';
import { GraphBuilder } from '../../src/solve/graph.js';
import { replyValues } from '../../src/solve/optimise/best-reply.js';
import { clearPlay } from '../../src/solve/optimise/clear-play.js';
import { Work } from '../../src/solve/work.js';
import { gameOf } from '../support/games.js';

const [WIN, LOSS] = [~0, ~1];
const gains = { ofEnding: Float64Array.of(0.5, -0.5) };
const work = new Work({});

/** A node is a list of choices, and a choice a list of targets with their weights. */
function graphOf(nodes) {
  const builder = new GraphBuilder(0);
  for (const choices of nodes) {
    builder.addNode(0, 1);
    for (const edges of choices) {
      builder.addChoice();
      const total = edges.reduce((sum, [, weight]) => sum + weight, 0);
      for (const [target, weight] of edges) builder.addEdge(target, weight / total, 1);
    }
  }
  return builder.build([]);
}

const surely = (target) => [[target, 1]];
const problemOf = (graph) => ({ graph, components: componentsOf(graph), gains, work, task: '' });
const clearIn = (graph) => work.compute(clearPlay(problemOf(graph)));
const valuesIn = async (graph, guess) =>
  (await work.compute(replyValues([{ ...problemOf(graph), guess: () => guess }])))[0];

test('clear play has the values that plain sweeps find, whatever they start from', async () => {
  const edges = fc.array(fc.tuple(fc.integer({ min: LOSS, max: 5 }), fc.integer({ min: 1, max: 99 })), {
    minLength: 3,
    maxLength: 5,
  });
  const graphs = fc.array(fc.array(edges, { minLength: 1, maxLength: 3 }), { minLength: 6, maxLength: 6 });
  let compared = 0;
  for (const graph of fc.sample(graphs, { seed: 1, numRuns: 200 }).map(graphOf)) {
    const clear = await clearIn(graph);
    if (clear === undefined) continue;
    compared++;
    for (const guess of [-0.5, 0.5])
      for (const [node, value] of (await valuesIn(graph, guess)).entries())
        expect(clear.values[node]).toBeCloseTo(value, 10);
  }
  expect(compared).toBeGreaterThan(50);
});

test('a tie is left to the plain sweeps', async () => {
  const gamble = [1, WIN, LOSS].map((target) => [target, 1]);
  expect((await clearIn(graphOf([[surely(LOSS), gamble], [surely(0)]]))).picks[0]).toBe(1);
  expect(await clearIn(graphOf([[gamble, gamble], [surely(0)]]))).toBeUndefined();
});

test('a circle holds up no guess that is too high', async () => {
  const graph = graphOf([[surely(1), surely(LOSS)], [surely(0)]]);
  expect([...(await valuesIn(graph, 0.5))]).toEqual([0, 0]);
  expect(await clearIn(graph)).toBeUndefined();
});

const lengthOf = async (play) => (await exact({ game: gameOf(play) })).cells[0];

test('many positions at each length, and circles among them, give the known lengths', async () => {
  const [wheel, d6] = [die(70), die(6)];
  const { length, lengthChances } = await lengthOf({
    start: () => ({ at: 0 }),
    step(state, table) {
      if (table.roll(d6) === 6) table.win(0);
      else state.at = table.roll(wheel);
    },
  });
  expect(length.mean).toBeCloseTo(6, 11);
  expect(length.sd).toBeCloseTo(Math.sqrt(30), 11);
  for (const steps of [1, 2, 3, 40]) expect(lengthChances[steps]).toBeCloseTo((5 / 6) ** (steps - 1) / 6, 13);
});

test.each([3, 5, 7, 11])('a game that always lasts %i steps has no spread in its length', async (steps) => {
  const d7 = die(7);
  const { length } = await lengthOf({
    start: () => ({ taken: 0, sum: 0 }),
    step(state, table) {
      state.sum += table.roll(d7);
      if (++state.taken === steps) table.win(0);
    },
  });
  expect(length.sd).toBe(0);
});
