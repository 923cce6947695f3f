// What a playout costs beside a game of the plain player at random, in a process that meets only this game:
// node bench/search-cost.js GAME STRATEGY [MEASURE]
import { Match } from '../dist/engine/match.js';
import { Streams } from '../dist/engine/random/streams.js';
import { RuleSet } from '../dist/engine/ruleset.js';
import { playerFor, searchTaskFor } from '../dist/experiment/players.js';
import { openJob } from '../dist/node/open-job.js';
import { Effort } from '../dist/search/effort.js';
import { Imagination } from '../dist/search/hidden/imagination.js';
import { searchPlayer } from '../dist/search/searcher.js';
import { PlainPlayer } from '../dist/sim/plain-player.js';

const [ROUNDS, MICROSECONDS] = [5, 400_000];
const [game, strategy, maximize] = process.argv.slice(2);
const { plan, sources } = await openJob(game, { strategies: [strategy], maximize, n: 1 }, {});
const ruleSet = new RuleSet(sources.game(plan.game), plan.cells[0].rules);
const [spec] = plan.strategies;
const effort = new Effort();

// Imagining hidden states is no part of a playout, so it is timed apart.
let imagining = 0;
const { states } = Imagination.prototype;
Imagination.prototype.states = function (seed) {
  const started = performance.now();
  const found = states.call(this, seed);
  imagining += 1000 * (performance.now() - started);
  return found;
};

function timer(player) {
  const plain = new PlainPlayer(
    new Match(ruleSet, new Array(ruleSet.play.players).fill(player), new Streams('1')),
    10_000,
  );
  let first = 1;
  return () => {
    const [before, start] = [process.cpuUsage().user, first];
    const spent = () => process.cpuUsage().user - before;
    while (spent() < MICROSECONDS) first += plain.play({ first, count: 1e5 }, performance.now() + 50).tally.games;
    return { games: first - start, microseconds: spent() };
  };
}

const plain = timer(playerFor(spec.rollouts, ruleSet, sources, {}));
const searching = timer(searchPlayer(searchTaskFor(spec, ruleSet, sources), effort));
// The plain player goes first, since it would be slowed by what V8 learns from the playouts' table.
const perGame = Array.from({ length: ROUNDS + 1 }, plain).map(({ games, microseconds }) => microseconds / games);
const rounds = Array.from({ length: ROUNDS + 1 }, () => {
  const before = { ...effort, seconds: effort.seconds, imagining };
  const { microseconds } = searching();
  return {
    playout: (microseconds - (imagining - before.imagining)) / (effort.playouts - before.playouts),
    decision: microseconds / (effort.decisions - before.decisions),
    overCounted: microseconds / 1e6 / (effort.seconds - before.seconds),
  };
});
const median = (values) => values.slice(1).sort((a, b) => a - b)[ROUNDS >> 1];
const of = (name) => median(rounds.map((round) => round[name]));
console.log(
  JSON.stringify({
    game: median(perGame),
    playout: of('playout'),
    decision: of('decision'),
    overCounted: of('overCounted'),
    effort,
  }),
);
