import { InputError } from '../../engine/errors.js';
import { foldName } from '../../engine/names.js';

import type { Dialogue } from './console/dialogue.js';

export interface Seat {
  name: string;
  person: boolean;
  /** The computer searches here, in place of its usual strategy. */
  searches?: boolean;
}

const LONGEST_NAME = 40;
const COMPUTER = 'Computer';
const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

export const peopleIn = (seats: readonly Seat[]): number[] => [...seats.keys()].filter((seat) => seats[seat].person);

const isTaken = (name: string, seats: readonly Seat[]): boolean =>
  seats.some((seat) => foldName(seat.name) === foldName(name));

function checkedName(name: string, seats: readonly Seat[]): string {
  if ([...name].length > LONGEST_NAME) throw new InputError(`A name has at most ${LONGEST_NAME} characters.`);
  if (isTaken(name, seats)) throw new InputError(`${name} is already playing. Choose another name.`);
  return name;
}

export function askName(dialogue: Dialogue): Promise<string> {
  return dialogue.ask({ prompt: 'What is your name?', read: (answer) => checkedName(answer || 'Player', []) });
}

/** Several computers go by letters, since a number would run into the score that follows a name. */
function nextComputer(seats: readonly Seat[], players: number): Seat {
  const lettered = (index: number) =>
    `${COMPUTER} ${LETTERS[index % LETTERS.length].repeat(1 + index / LETTERS.length)}`;
  let name = players === 2 ? COMPUTER : lettered(0);
  for (let index = 0; isTaken(name, seats); index++) name = lettered(index);
  return { name, person: false };
}

/** Asks who takes each seat after the host's. `strategy` is what the computer plays, in a game with decisions, unless it is told to `search`. */
export async function askSeats(
  dialogue: Dialogue,
  host: string,
  players: number,
  strategy?: string,
  offersSearch = false,
): Promise<Seat[]> {
  const seats: Seat[] = [{ name: host, person: true }];
  if (players === 1) return seats;
  const computer = `the computer${strategy === undefined ? '' : `, playing ${strategy}`}`;
  dialogue.screen.say(`${host} is player 1. For another person at this keyboard, type their name.`);
  if (offersSearch) dialogue.screen.say('For a computer that thinks ahead, type "search".');
  if (players > 2)
    dialogue.screen.say('"computer Hal" names a computer player, and "rest" gives it all the seats left.');

  const take = (answer: string): void => {
    const [byComputer, given] = /^(?:computer(?: (.+))?)?$/i.exec(answer) ?? [];
    if (/^rest$/i.test(answer)) while (seats.length < players) seats.push(nextComputer(seats, players));
    else if (offersSearch && /^search$/i.test(answer)) seats.push({ ...nextComputer(seats, players), searches: true });
    else if (byComputer === undefined) seats.push({ name: checkedName(answer, seats), person: true });
    else seats.push(given ? { name: checkedName(given, seats), person: false } : nextComputer(seats, players));
  };
  while (seats.length < players) {
    await dialogue.ask({ prompt: `Who is player ${seats.length + 1}? (Enter for ${computer})`, read: take });
  }
  return seats;
}
