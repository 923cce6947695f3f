/**
 * Stuck in the Mud, Got a Hot Rod. Players take turns to roll two dice, and the first to reach `target` wins.
 * A mud face gets a player stuck, scoring only the lower die until a high roll frees them. Two ones earn hot-rod
 * turns, which multiply the score.
 */
import { combine, die } from '../engine/dice/dice.js';
import { defineGame, definePlay } from '../engine/game.js';
import { limits } from '../engine/limits.js';
import { choice, flag, integer, integers } from '../engine/rules.js';
import { listed, plural } from '../engine/words.js';

const MOST_POINTS = 1_000_000;

export const mud = defineGame({
  name: 'mud',
  title: 'Stuck in the Mud, Got a Hot Rod',
  about: 'A race for 2 to 8 players, slowed by mud and sped by hot rods.',
  unit: 'turn',
  rules: {
    players: integer(2, { min: 2, max: 8, about: 'Number of players' }),
    sides: integer(6, { min: 2, max: limits.sides, about: 'Sides of each of the two dice' }),
    target: integer(100, { min: 1, max: MOST_POINTS, about: 'Points needed to win' }),
    mudFaces: integers([2, 5], { about: 'Faces that get a player stuck' }),
    hotRodTurns: integer(2, { min: 0, max: 1000, about: 'Hot-rod turns earned by rolling 1 and 1' }),
    hotRodMultiplier: integer(2, { min: 1, max: 1000, about: 'What a hot rod multiplies the sum by' }),
    escapeSum: integer(9, {
      min: 0,
      about: 'Least sum that frees a stuck player',
      follows: { text: '2 × sides - 3', value: ({ sides }) => 2 * sides - 3 },
    }),
    escapeScore: choice(['sum', 'lower'], {
      about: 'What the escaping roll scores',
      houseRule: 'By default an escape scores the sum, as the roll of any free player does.',
    }),
    mudBlocksEscape: flag(false, {
      about: 'Whether a roll with a mud face can never escape',
      houseRule: 'A roll such as 5 and 6 fits both the mud rule and the escape rule. The escape comes first.',
    }),
    headStart: integer(0, { min: 0, max: MOST_POINTS, about: 'Points that each seat starts ahead of the one before' }),
  },
  metrics: {
    timesStuck: { about: 'Times a free player got stuck', perPlayer: true },
    turnsStuck: { about: 'Turns begun in the mud', perPlayer: true },
    hotRods: { about: 'Hot rods earned', perPlayer: true },
    leadChanges: { about: 'Times a player passed the leader' },
  },

  check({ players, sides, target, mudFaces, headStart }, { refuse, warn }) {
    const lastSeatStart = (players - 1) * headStart;
    if (lastSeatStart >= target) {
      refuse(`headStart puts seat ${players} on ${lastSeatStart} points. It must start below the target, ${target}.`);
    }
    const missing = mudFaces.filter((face) => face < 1 || face > sides);
    if (missing.length > 0) warn(`mudFaces holds ${listed(missing)}, which a die with ${sides} sides cannot show.`);
  },

  howToPlay: (rules) =>
    [
      `Take turns to roll two dice with ${rules.sides} sides and score their sum. The first to ${rules.target} wins.`,
      rules.mudFaces.length > 0 &&
        `A ${listed(rules.mudFaces, 'or')} gets you stuck in the mud: you score only the lower die, until you roll ` +
          `${rules.escapeSum} or more${rules.mudBlocksEscape ? ' without a mud face' : ''}, which scores ` +
          `${rules.escapeScore === 'sum' ? 'the sum' : 'the lower die'}.`,
      `Two ones score ${2 * rules.hotRodMultiplier}, get you out of the mud and earn a hot rod: for ` +
        `${plural(rules.hotRodTurns, 'turn')} your sum counts ${rules.hotRodMultiplier} times, unless you get stuck.`,
      rules.headStart > 0 && `Each seat starts ${plural(rules.headStart, 'point')} ahead of the one before.`,
    ]
      .filter(Boolean)
      .join(' '),

  setup(rules, { timesStuck, turnsStuck, hotRods, leadChanges }) {
    const { players, target, mudFaces, hotRodTurns, hotRodMultiplier, escapeSum, headStart } = rules;
    const face = die(rules.sides);
    const twoDice = combine([face, face], (first, second) => {
      const [sum, lower] = [first + second, Math.min(first, second)];
      const muddy = mudFaces.includes(first) || mudFaces.includes(second);
      const escapes = sum >= escapeSum && !(rules.mudBlocksEscape && muddy);
      const pointsIfStuck = escapes && rules.escapeScore === 'sum' ? sum : lower;
      return { sum, lower, muddy, staysStuck: !escapes, pointsIfStuck };
    });
    const startingScores = Array.from({ length: players }, (_, seat) => seat * headStart);
    const firstLeader = headStart > 0 ? players - 1 : 0;
    const wayOut = `${escapeSum} or more${rules.mudBlocksEscape ? ' without a mud face' : ''}, or 1 and 1`;

    return definePlay({
      players,
      start: () => ({ seat: 0, racers: startingScores.map((score) => ({ score, stuck: false, hotRod: 0 })) }),
      notes: () => ({ leader: firstLeader, lead: startingScores[firstLeader] }),
      status: ({ racers }, name) =>
        racers
          .map(({ score, stuck, hotRod }, seat) => {
            const hot = hotRod > 0 ? ` (${plural(hotRod, 'hot-rod turn')} left)` : '';
            return `${name(seat)} ${score}${stuck ? ` (stuck: needs ${wayOut})` : hot}`;
          })
          .join(' | '),
      structure: {
        race: {
          giveTurn(state, seat) {
            state.seat = seat;
          },
        },
      },
      step(state, table, notes) {
        const { seat, racers } = state;
        const racer = racers[seat];
        const roll = table.roll(twoDice, seat);
        let points = roll.sum;

        if (roll.sum === 2) {
          if (racer.stuck) table.count(turnsStuck, seat);
          points *= hotRodMultiplier;
          racer.stuck = false;
          racer.hotRod += hotRodTurns;
          table.count(hotRods, seat);
          table.say?.(`Two ones earn a hot rod, with ${plural(racer.hotRod, 'turn')} to run.`);
        } else if (racer.stuck) {
          table.count(turnsStuck, seat);
          points = roll.pointsIfStuck;
          racer.stuck = roll.staysStuck;
          table.say?.(racer.stuck ? 'Still stuck, so the lower die counts.' : `${roll.sum} gets out of the mud.`);
        } else if (roll.muddy) {
          points = roll.lower;
          table.say?.(`Stuck in the mud${racer.hotRod > 0 ? ', and the hot rod is lost' : ''}: the lower die counts.`);
          racer.stuck = true;
          racer.hotRod = 0;
          table.count(timesStuck, seat);
        } else if (racer.hotRod > 0) {
          points *= hotRodMultiplier;
          racer.hotRod--;
          table.say?.(`Hot rod: ${roll.sum} × ${hotRodMultiplier}, with ${plural(racer.hotRod, 'turn')} left.`);
        } else table.say?.('A clear road, so the sum counts.');

        racer.score += points;
        table.say?.(`${table.name(seat)} gains ${points} and has ${racer.score}.`);
        if (racer.score > notes.lead) {
          if (seat !== notes.leader) table.count(leadChanges);
          notes.leader = seat;
          notes.lead = racer.score;
        }
        if (racer.score >= target) table.win(seat);
        state.seat = (seat + 1) % players;
      },
    });
  },
});
