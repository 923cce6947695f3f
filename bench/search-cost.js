// What a playout costs beside a game of the plain player at random, in threads that meet only this game:
// node bench/search-cost.js GAME STRATEGY [MEASURE]
import { once } from 'node:events';
import { isMainThread, parentPort, Worker } from 'node:worker_threads';
import { Match } from '../dist/engine/match.js';
import { Streams } from '../dist/engine/random/streams.js';
import { RuleSet } from '../dist/engine/ruleset.js';
import { playerFor, searchTaskFor } from '../dist/experiment/players.js';
import { openJob } from '../dist/node/open-job.js';
import { Effort } from '../dist/search/effort.js';
import { Imagination } from '../dist/search/hidden/imagination.js';
import { searchPlayer } from '../dist/search/searcher.js';
import { PlainPlayer } from '../dist/sim/plain-player.js';

/** A shared core changes its speed by the second, so the two take short turns, and each round gives a ratio. */
const TURN = 60_000;
/** V8 takes this long to optimise the search, whose work would count as the playouts'. */
const WARMING = 2_500_000;
const MEASURING = { microseconds: 1_500_000, fewestRounds: 5 };

const [game, strategy, maximize] = process.argv.slice(2);
const { plan, sources } = await openJob(game, { strategies: [strategy], maximize, n: 1 }, {});
const ruleSet = new RuleSet(sources.game(plan.game), plan.cells[0].rules);
const [spec] = plan.strategies;
const effort = new Effort();

/** Processor time in microseconds. On a busy machine the clock would count the work of others. */
function used() {
  const { user, system } = process.cpuUsage();
  return user + system;
}

// Imagining hidden states is no part of a playout, so it is timed apart.
let imagining = 0;
const { states } = Imagination.prototype;
Imagination.prototype.states = function (seed) {
  const started = used();
  const found = states.call(this, seed);
  imagining += used() - started;
  return found;
};

/** Gives a function that plays games for at least so many microseconds, and returns the time of one. */
function timer(player) {
  const plain = new PlainPlayer(
    new Match(ruleSet, new Array(ruleSet.play.players).fill(player), new Streams('1')),
    10_000,
  );
  let first = 1;
  return (microseconds) => {
    const [before, start] = [used(), first];
    while (used() - before < microseconds)
      first += plain.play({ first, count: 1e5 }, performance.now() + 20).tally.games;
    return (used() - before) / (first - start);
  };
}

async function compare() {
  // The plain player has a thread of its own, since it would be slowed by what V8 learns from the playouts' table.
  const worker = new Worker(new URL(import.meta.url), { argv: process.argv.slice(2) });
  const plain = async (microseconds) => {
    worker.postMessage(microseconds);
    return (await once(worker, 'message'))[0];
  };
  const searching = timer(searchPlayer(searchTaskFor(spec, ruleSet, sources), effort));
  await plain(WARMING);
  searching(WARMING);
  const rounds = [];
  for (let spent = 0; spent < MEASURING.microseconds || rounds.length < MEASURING.fewestRounds; ) {
    const game = await plain(TURN);
    const before = { ...effort, seconds: effort.seconds, imagining, used: used() };
    searching(TURN);
    const microseconds = used() - before.used;
    const playout = (microseconds - (imagining - before.imagining)) / (effort.playouts - before.playouts);
    spent += microseconds;
    rounds.push({
      game,
      playout,
      cost: playout / game,
      decision: microseconds / (effort.decisions - before.decisions),
      overCounted: microseconds / 1e6 / (effort.seconds - before.seconds),
    });
  }
  await worker.terminate();
  const median = (name) => rounds.map((round) => round[name]).sort((a, b) => a - b)[rounds.length >> 1];
  return { ...Object.fromEntries(Object.keys(rounds[0]).map((name) => [name, median(name)])), effort };
}

if (isMainThread) console.log(JSON.stringify(await compare()));
else {
  const plain = timer(playerFor(spec.rollouts, ruleSet, sources, {}));
  parentPort.on('message', (microseconds) => parentPort.postMessage(plain(microseconds)));
}
