// A race board with ladders and chutes. One player needs 39.2251223082 moves on average.
import { defineGame, definePlay, die, integer } from 'dicesim';

const JUMP: Record<number, number> = {
  1: 38,
  4: 14,
  9: 31,
  21: 42,
  28: 84,
  36: 44,
  51: 67,
  71: 91,
  80: 100,
  16: 6,
  47: 26,
  49: 11,
  56: 53,
  62: 19,
  64: 60,
  87: 24,
  93: 73,
  95: 75,
  98: 78,
};
export default defineGame({
  name: 'chutes',
  unit: 'move',
  rules: { players: integer(1, { min: 1, max: 6 }) },
  setup({ players }) {
    const spinner = die(6);
    return definePlay({
      players,
      start: () => ({ seat: 0, at: new Array<number>(players).fill(0) }),
      step(s, table) {
        const to = s.at[s.seat] + table.roll(spinner, s.seat);
        if (to <= 100) s.at[s.seat] = JUMP[to] ?? to;
        if (s.at[s.seat] === 100) return table.win(s.seat);
        s.seat = (s.seat + 1) % players;
      },
    });
  },
});
