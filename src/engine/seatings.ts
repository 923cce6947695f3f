import { circlesOf } from './circles.js';

/** Who sits where, game by game. Players, seats and rotations count from 0, and rotation 0 has the players in order. */
export class Seatings {
  /** How many rotations the games go through before they start again. */
  readonly count: number;
  /** `players` to a rotation: each player's seat. */
  readonly seats: Uint8Array;
  private readonly sitters: Uint8Array;

  /** Each of `orders` lists the players by seat. */
  private constructor(
    readonly players: number,
    orders: readonly (readonly number[])[],
  ) {
    this.count = orders.length;
    this.sitters = Uint8Array.from(orders.flat());
    this.seats = Uint8Array.from(orders.flatMap((order) => order.map((_, player) => order.indexOf(player))));
  }

  static fixed(players: number): Seatings {
    return new Seatings(players, [inOrder(players)]);
  }

  /** Everyone moves one seat on after each game, and so keeps the same neighbours. */
  static rotating(players: number): Seatings {
    return new Seatings(players, turnsOf(inOrder(players)));
  }

  /** As `rotating`, with new neighbours each time that everyone has had every seat. */
  static mixing(players: number): Seatings {
    return new Seatings(players, circlesOf(players).flatMap(turnsOf));
  }

  /** Games count from 1. */
  rotationOf(game: number): number {
    return (game - 1) % this.count;
  }

  seatOf(player: number, rotation: number): number {
    return this.seats[rotation * this.players + player];
  }

  playerIn(seat: number, rotation: number): number {
    return this.sitters[rotation * this.players + seat];
  }
}

const inOrder = (players: number): number[] => Array.from({ length: players }, (_, player) => player);

const turnsOf = (circle: readonly number[]): number[][] =>
  circle.map((_, moved) => circle.map((_, seat) => circle[(seat + circle.length - moved) % circle.length]));
