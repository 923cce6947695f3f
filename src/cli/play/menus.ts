import { InputError } from '../../engine/errors.js';
import { listed, quoted } from '../../engine/words.js';
import { readCount } from '../../experiment/amounts.js';
import { builtInGames } from '../../strategies/catalogue.js';
import { matchingChoices } from './choices.js';
import type { Dialogue } from './console/dialogue.js';

const MODES = { hand: 'Play by hand', computer: 'Have the computer play', players: 'Play by hand, with other players' };
export type Mode = keyof typeof MODES;

const USUAL_COUNT = 10;

/** Offers the built-in games. `open` gets a game's name, or any other answer as the path of a file. */
export function askGame<T>(dialogue: Dialogue, open: (what: string) => Promise<T>): Promise<T> {
  const names = Object.keys(builtInGames);
  const titles = names.map((name) => builtInGames[name].title ?? name);
  dialogue.screen.paragraph('The games:');
  for (const [index, name] of names.entries()) {
    dialogue.screen.say(`  ${index + 1}  ${titles[index]} (${name})`);
    dialogue.screen.say(`     ${builtInGames[name].about}`);
  }
  return dialogue.ask({
    prompt: 'Which game? (a number, a name or a game file; Enter for 1)',
    read(answer) {
      const matches = new Set([names, titles].flatMap((list) => matchingChoices(answer || '1', list)));
      if (matches.size === 1) return open(names[[...matches][0]]);
      if (/^\d+$/.test(answer)) throw new InputError(`There is no game ${answer}. Choose from 1 to ${names.length}.`);
      return open(answer);
    },
  });
}

const modesOffered = (canReseat: boolean) => (Object.keys(MODES) as Mode[]).slice(0, canReseat ? 3 : 2);

export function askMode(dialogue: Dialogue, usual: Mode, canReseat: boolean): Promise<Mode> {
  const modes = modesOffered(canReseat);
  const numbers = modes.map((_, index) => index + 1);
  dialogue.screen.say();
  for (const [index, mode] of modes.entries()) dialogue.screen.say(`  ${index + 1}  ${MODES[mode]}`);
  return dialogue.ask({
    prompt: `Choose ${listed(numbers, 'or')} (Enter for ${modes.indexOf(usual) + 1}):`,
    read(answer) {
      const mode = answer === '' ? usual : modes[matchingChoices(answer, modes)[0]];
      if (mode !== undefined) return mode;
      throw new InputError(`${quoted(answer)} is not on the menu. Type ${listed(numbers, 'or')}, or q to leave.`);
    },
  });
}

/** A number of the menu says at once how to play again. */
export function askAgain(dialogue: Dialogue, canReseat: boolean): Promise<boolean | Mode> {
  return dialogue.ask({
    prompt: 'Play again? (y or n; Enter for y)',
    read(answer) {
      const mode = /^\d+$/.test(answer) ? modesOffered(canReseat)[Number(answer) - 1] : undefined;
      if (mode !== undefined) return mode;
      const [index] = matchingChoices(answer || 'yes', ['yes', 'no']);
      if (index !== undefined) return index === 0;
      throw new InputError(`${quoted(answer)} is neither yes nor no. Type y or n.`);
    },
  });
}

export function askCount(dialogue: Dialogue, most: number): Promise<number> {
  return dialogue.ask({
    prompt: `How many games? (Enter for ${USUAL_COUNT})`,
    read: (answer) => readCount('The number of games', answer || USUAL_COUNT, most),
  });
}
