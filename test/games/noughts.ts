// Noughts and crosses. No chance at all, and a draw with best play.
import { defineGame, definePlay } from 'dicesim';

const LINES = [
  [0, 1, 2],
  [3, 4, 5],
  [6, 7, 8],
  [0, 3, 6],
  [1, 4, 7],
  [2, 5, 8],
  [0, 4, 8],
  [2, 4, 6],
];

export default defineGame({
  name: 'noughts',
  unit: 'move',
  setup: () =>
    definePlay({
      players: 2,
      start: () => ({ seat: 0, board: new Array<number>(9).fill(-1) }),
      actions: (s: { seat: number; board: number[] }) => s.board.flatMap((mark, square) => (mark < 0 ? [square] : [])),
      step(s, table) {
        s.board[table.ask(s.seat)] = s.seat;
        if (LINES.some((line) => line.every((square) => s.board[square] === s.seat))) table.win(s.seat);
        else if (!s.board.includes(-1)) table.draw();
        s.seat = 1 - s.seat;
      },
    }),
});
