import { prepareStrategies } from '../../src/analysis/prepare.js';
import { Refusal } from '../../src/compile/refusal.js';
import { Match } from '../../src/engine/match.js';
import { matchFor } from '../../src/experiment/players.js';
import { openJob } from '../../src/node/open-job.js';
import { CompiledPlayer } from '../../src/sim/compiled-player.js';
import { Compiler, obstacle } from '../../src/sim/engines.js';
import { PlainPlayer } from '../../src/sim/plain-player.js';

/** A row for each game from each player, and how many games the compiled one handed over; or why it was refused. */
export async function playBoth(experiment, { first = 1, count = 1500 } = {}) {
  const { plan, sources } = await prepareStrategies(await openJob({ seed: 'both', ...experiment }, {}, {}), {});
  const match = matchFor(Match, plan, plan.cells[0], sources);
  const plainPlayer = () => new PlainPlayer(match, experiment.maxSteps ?? 10_000);
  const player = new Compiler(sources.host.scopesOf).compile(match, plainPlayer(), first);
  if (player.why?.startsWith('the compiler failed')) throw new Error(player.why);
  if (player instanceof Refusal) return { refusal: player, obstacle: obstacle(player, sources) };
  if (!(player instanceof CompiledPlayer)) throw new Error(`No compiled player: ${JSON.stringify(player)}`);
  let handedOver = 0;
  const { spare } = player;
  const fill = spare.fill.bind(spare);
  spare.fill = (...given) => ++handedOver && fill(...given);
  const play = (who) => who.play({ first, count }, Infinity, { cell: 1, players: match.players });
  return { plain: play(plainPlayer()), compiled: play(player), handedOver: handedOver / count };
}
