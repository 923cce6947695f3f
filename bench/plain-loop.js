// The loop that a user would otherwise write: defensive against random, with seedrandom seeded for each game.
import seedrandom from 'seedrandom';

function battle(random) {
  const roll = (dice) => Array.from({ length: dice }, () => 1 + Math.floor(random() * 6));
  const successes = (dice) => roll(dice).filter((face) => face >= 4).length;
  const points = [0, 0];
  while (Math.max(...points) < 3) {
    const split = [0, 0, 0, 0];
    for (let die = 0; die < 7; die++) split[Math.floor(random() * 4)]++;
    const mine = 1 + 3 * successes(5) - 3 * successes(split[2]) - 5 * successes(split[3]);
    const theirs = 1 + 3 * successes(split[1]) - 3 * successes(2) * (split[3] > 0 ? 2 : 1);
    const speed = roll(split[0]).reduce((sum, face) => sum + face, 0);
    if (mine < 0 && theirs < 0) points[speed === 0 && random() < 0.5 ? 0 : 1]++;
    else if (mine !== theirs) points[mine > theirs ? 0 : 1]++;
  }
  return points[0] === 3;
}

export function plainLoop(games) {
  const started = performance.now();
  let wins = 0;
  for (let game = 1; game <= games; game++) if (battle(seedrandom(`bench ${game}`))) wins++;
  if (Math.abs(wins / games - 0.6302) > 0.02)
    throw new Error(`The plain loop plays another game: it won ${wins} of ${games}.`);
  return (games * 1000) / (performance.now() - started);
}
