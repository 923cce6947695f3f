/** Small random games, written in the JavaScript that the compiler claims to follow. */
import fc from 'fast-check';

/** `pick(n)` gives a number below n. A lower one is a simpler choice, so that a failing program shrinks well. */
function write(pick) {
  const one = (...options) => options[pick(options.length)];
  const any = (depth, simple, ...deeper) => (depth <= 0 || pick(4) === 0 ? one(...simple) : one(...deeper)());
  let names = 0;
  const locals = [];

  const seat = () => one('s.seat', '0', '(players - 1)', '((s.seat + 1) % players)');
  const unit = (d) => one('s.units[s.seat]', 's.units[0]', `s.units[${index(d, 'players')}]`);
  const index = (d, size) => `(Math.abs(${int(d - 1)}) % ${size})`;
  const list = (d) =>
    any(
      d,
      ['s.grid', 's.bag', 'STEPS'],
      () => `[${int(d - 1)}, ${int(d - 1)}]`,
      () => `${list(d - 1)}.map((v, i) => v + i * ${int(0)})`,
      () => `${list(d - 1)}.filter((v) => v ${one('>', '!==', '<=')} ${int(0)})`,
      () => `${list(d - 1)}.slice(${one('1', '-2', '0, 2', '1, -1', int(0))})`,
      () => `[...${list(0)}, ${int(d - 1)}]`,
      () => `${list(0)}.concat(${one(list(0), int(0))})`,
      () => `[...${list(0)}].sort(${one('(p, q) => p - q', '(p, q) => q - p', '(p, q) => (p & 1) - (q & 1)')})`,
      () => `[...${list(d - 1)}].reverse()`,
      () => `Array.from({ length: ${index(d, 3)} }, () => table.roll(d6, ${seat()}))`,
      () => `table.roll(hand, ${seat()})`,
      () => 's.units.map(({ hp }) => hp)',
      () => `[...new Set(${list(0)})]`,
      () => `Object.values(countsOf(${list(0)}))`,
      () => `structuredClone(${list(0)})`,
      () => `Object.values({ p: ${int(d - 1)}, q: ${int(d - 1)} })`,
    );
  const label = (d) =>
    any(
      d,
      ['s.mood', "'calm'", "'wild'"],
      () => 'table.roll(moods)',
      () => `(${bool(d - 1)} ? ${label(d - 1)} : 'odd')`,
      () => `MOODS[${index(d, 3)}]`,
    );
  const int = (d) =>
    any(
      d,
      ['1', '2', '0', '-3', '7', 's.a', 's.b', 's.seat', 'notes.n', ...locals],
      () => `(${int(d - 1)} ${one('+', '-', '*', '&', '|', '^')} ${int(d - 1)})`,
      () => `table.roll(${one('d6', 'd20', 'loaded', 'many', 'bursting')}${one('', `, ${seat()}`)})`,
      () => `table.roll(POOLS[${index(d, 3)}], ${seat()})`,
      () => `table.roll(pair).${one('sum', 'low')}`,
      () => `table.pick([${one('1', '0.5')}, ${one('0', '2', index(d, 4))}, ${one('0', '3')}])`,
      () => `(${int(d - 1)} % ${one('3', '4', '-5', `(1 + ${index(d, 3)})`)})`,
      () => `(${int(d - 1)} ${one('<<', '>>')} ${one('1', '3', index(d, 3))})`,
      () => `Math.${one('min', 'max')}(${int(d - 1)}, ${one(int(d - 1), `...${list(d - 1)}`)})`,
      () => `Math.${one('floor', 'ceil', 'round', 'trunc', 'sign')}(${one(float(d - 1), int(d - 1))})`,
      () => `(${bool(d - 1)} ? ${int(d - 1)} : ${int(d - 1)})`,
      () => `(${int(d - 1)} ${one('||', '&&')} ${int(d - 1)})`,
      () => `${one('Number', '+', '-', '~')}(${bool(d - 1)})`,
      () => `s.grid[${index(d, 3)}]`,
      () => `${unit(d)}.hp`,
      () => `(JUMP[${int(d - 1)}] ?? ${int(0)})`,
      () => `(WORTH[${label(d - 1)}]?.points ?? 0)`,
      () => `(s.held?.power ?? -1)`,
      () => `(${one('LADDERS', `new Map(${list(0)}.map((v, i) => [v, i]))`)}.get(${int(d - 1)}) ?? ${int(0)})`,
      () =>
        `${list(d - 1)}.${one('length', 'reduce((p, q) => p + q, 0)', `${one('indexOf', 'lastIndexOf')}(${int(0)})`, `${one('findIndex', 'findLastIndex')}((v) => v > 2)`)}`,
      () => `(${list(d - 1)}${one('.at(-1)', '[1]', '.find((v) => v < 3)')} ?? 9)`,
      () => `helper(${int(d - 1)}${one('', `, ${int(0)}`)})`,
    );
  const float = (d) =>
    any(
      d,
      ['s.x', '0.5', '-1.25'],
      () => `(${int(d - 1)} / ${one('2', '3', '-7')})`,
      () => `(${float(d - 1)} ${one('+', '-', '*')} ${one(int(d - 1), float(d - 1))})`,
      () => `Math.${one('min', 'max')}(${float(d - 1)}, ${int(d - 1)})`,
      () => `Math.abs(${float(d - 1)})`,
    );
  const bool = (d) =>
    any(
      d,
      ['s.on', 's.a > 2', 'table.roll(d6) > 3', 's.held === null'],
      () => `(${int(d - 1)} ${one('<', '<=', '>', '>=', '===', '!==')} ${one(int(d - 1), float(d - 1))})`,
      () => `((${bool(d - 1)}) ${one('&&', '||', '===', '!==')} (${bool(d - 1)}))`,
      () => `!(${one(bool(d - 1), int(d - 1))})`,
      () => `(${label(d - 1)} === ${label(d - 1)})`,
      () => `${list(d - 1)}.${one('some((v) => v > 3)', 'every((v) => v > 0)', `includes(${int(0)})`)}`,
      () => `${unit(d)}.alert`,
    );
  const scoped = (name, inner) => {
    locals.push(name);
    const text = inner();
    locals.pop();
    return text;
  };
  const block = (d, inLoop) => Array.from({ length: 1 + pick(3) }, () => statement(d - 1, inLoop)).join('\n');
  const scores = () => `s.units.map((u) => ${one('u.hp', 'u.hp % 2', 'u.hp / 4')})`;
  const plain = (inLoop) =>
    one(
      () => `s.${one('a', 'b')} = ${int(3)} % 50;`,
      () => `table.add(total, ${int(3)} % 1000);`,
      () => `table.count(each, ${seat()}${one('', `, ${int(2)} % 100`)});`,
      () => `s.x = Math.max(-9, Math.min(9, ${float(2)}));`,
      () => `table.track(${one(`level, ${float(2)}`, `own, ${int(2)} % 1000, ${seat()}`)});`,
      () => `s.on = ${bool(2)};`,
      () => `s.mood = ${label(2)};`,
      () => `s.grid[${index(2, 3)}] ${one('=', '+=')} ${int(2)} % 9;`,
      () => `${unit(2)}.hp${one('++', '--', ` -= ${int(1)} % 5`)};`,
      () => `${unit(2)}.alert ${one('=', '||=', '&&=')} ${bool(1)};`,
      () => `if (s.bag.length < 4) s.bag.${one('push', 'unshift')}(${int(2)} % 9);`,
      () => `s.a = s.bag.${one('pop()', 'shift()', `splice(${int(0)}, 1)[0]`)} ?? 0;`,
      () => `if (s.bag.length > 0) s.b = table.deal(s.bag, ${seat()});`,
      () => `table.shuffle(s.grid);`,
      () => `s.bag = ${list(2)}.slice(0, 4).map((v) => v % 9);`,
      () => `s.held = ${bool(1)} ? ${one('{ power: s.a }', 'WORTH.calm', 'WORTH.wild')} : null;`,
      () => '[s.a, s.b] = [s.b, s.a];',
      () => `Object.assign(${unit(1)}, { alert: ${bool(1)} });`,
      () => 's.bag.length = Math.min(s.bag.length, 1);',
      () => '[s.units[0], s.units[s.seat]] = [s.units[s.seat], s.units[0]];',
      () => `notes.n = ${int(2)} % 20;`,
      () => `if (${bool(1)}) ${inLoop ? one('break', 'continue') : 'return'};`,
      () =>
        `if (${bool(1)} && table.roll(d6) > 4) return table.${one(`win(${seat()})`, `win([${seat()}], ${scores()})`, 'lose()', 'draw()', `draw([...s.units.keys()].filter((p) => p <= s.seat), ${scores()})`, `finish(${scores()})`)};`,
    )();
  const statement = (d, inLoop) => {
    if (d <= 0 || pick(2) === 0) return plain(inLoop);
    const name = `v${names++}`;
    return one(
      () => `if (${bool(2)}) {\n${block(d, inLoop)}\n}${one('', ` else {\n${block(d, inLoop)}\n}`)}`,
      () =>
        `{ let ${name} = ${int(2)} % 30;\n${scoped(name, () => `if (${bool(1)}) ${name} += 2;\n${block(d, inLoop)}`)}\n}`,
      () =>
        `for (let ${name} = 0, n = ${one('2', index(1, 3))}; ${name} < n; ${name}++) {\n${scoped(name, () => block(d, true))}\n}`,
      () => `for (const ${name} of [...${list(0)}]) {\n${scoped(name, () => block(d, true))}\n}`,
      () => `while (table.roll(d20) > 17) {\n${block(d, true)}\n}`,
      () =>
        `switch (${label(1)}) {\ncase 'calm': ${plain(false)}${one('', ' break;')}\ndefault: ${plain(false)}${one('', ' break;')}\ncase 'wild': ${plain(false)}\n}`,
    )();
  };

  return `({
  name: 'generated',
  metrics: { total: {}, each: { perPlayer: true }, print: {} },
  tracks: { level: {}, own: { perPlayer: true } },
  setup(rules, { total, each, print, level, own }) {
    const players = ${1 + pick(3)};
    const [d6, d20, MOODS, STEPS, JUMP] = [die(6), die(20), ['calm', 'wild', 'odd'], [3, 1, 2], { 2: 9, 5: -4, 7: 0 }];
    const WORTH = { calm: { points: 1, power: 2 }, wild: { points: 4, power: 5 } };
    const [moods, loaded] = [die(MOODS), weighted([[1, 0.1], [5, 3], [-2, 1e-12], [40, 2]])];
    const [POOLS, hand] = [[0, 1, 3].map((size) => pool(size, d6).sum()), pool(2, die(4)).sorted()];
    const [many, bursting] = [combine([d20, d20, d6], (p, q, r) => p - q + r), d6.explode(2)];
    const pair = combine([d6, d6], (p, q) => ({ sum: p + q, low: Math.min(p, q) }));
    function helper(p, q = 3) { if (p > q) return p - q; for (const step of STEPS) if (step === p) return -step; return q; }
    const LADDERS = new Map([[1, 6], [-3, 2], [12, 0]]);
    function countsOf(numbers) { const counts = {}; for (const v of numbers) counts[v & 3] = (counts[v & 3] ?? 0) + 1; return counts; }
    const fold = (numbers) => numbers.reduce((hash, number) => (hash * 7 + number) & 1023, 0);
    function turn(s, table, notes) {
      if (s.a !== 3) s.b = (s.b + table.ask(s.seat).length) % 50;
${Array.from({ length: 2 + pick(4) }, () => statement(2, false)).join('\n')}
      if (s.steps > 3 && table.roll(d6) > 3) table.win(s.seat);
    }
    return {
      players,
      start: () => ({ seat: 0, steps: 0, a: 0, b: 1, x: 0.5, on: false, mood: 'calm', grid: [1, 2, 3], bag: [4, 5], held: null,
        units: Array.from({ length: players }, () => ({ hp: 5, alert: false })) }),
      notes: () => ({ n: 0 }),
      actions: (s) => (s.on ? ['go', 'wait', 'hurry'] : ['go', 'wait']),
      step(s, table, notes) {
        turn(s, table, notes);
        table.add(print, fold([s.a, s.b, Math.floor(s.x * 64), +s.on, s.mood.charCodeAt(0), s.held?.power ?? 0, notes.n, ...s.grid]));
        table.add(print, fold(s.bag) + fold(s.units.map(({ hp, alert }) => (alert ? hp : -hp))));
        s.steps++;
        s.seat = (s.seat + 1) % players;
      },
    };
  },
  strategies: {
    own: (s, seat, luck) => (s.on && s.a > seat ? 'hurry' : ['go', 'wait'][luck.pick([1, 1 + s.bag.length])]),
  },
})`;
}

/** The text of a game, in which `die`, `pool`, `combine` and `weighted` are free. */
export const programs = fc.array(fc.nat(2 ** 20), { minLength: 1500, maxLength: 1500 }).map((numbers) => {
  let used = 0;
  return write((size) => (numbers[used++] ?? 0) % size);
});
