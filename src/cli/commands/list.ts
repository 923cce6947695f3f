import type { Game } from '../../engine/game.js';
import { printRuleValue, type Rules } from '../../engine/rules.js';
import { hasDecisions } from '../../engine/ruleset.js';
import { printable } from '../../engine/words.js';
import { addGame } from '../../experiment/plan.js';
import { Sources } from '../../experiment/sources.js';
import { nodeCode } from '../../node/code/node-code.js';
import { columns, sections } from '../../report/terminal/layout.js';
import { builtInGames, strategiesOf } from '../../strategies/catalogue.js';
import type { Invocation } from '../flags.js';
import { print, printJson } from '../output.js';

const described = (rules: Rules = {}) =>
  Object.entries(rules).map(([name, { default: value, follows, expects, about = '', houseRule }]) => {
    return { name, default: value, follows: follows?.text, expects, about, houseRule };
  });

function details(game: Game, decides: boolean) {
  const strategies = Object.entries(decides ? strategiesOf(game) : {}).map(([name, entry]) => ({
    name,
    about: typeof entry === 'string' ? `The same as ${entry}` : ('about' in entry && entry.about) || '',
    params: described(typeof entry === 'object' && 'params' in entry ? entry.params : {}),
  }));
  const counted = Object.entries(game.metrics ?? {});
  const metrics = counted.map(([name, { about = '', perPlayer = false }]) => ({ name, about, perPlayer }));
  const { name, title = name, about = '', unit = 'step', presets = {} } = game;
  return { name, title, about, unit, rules: described(game.rules), presets, strategies, metrics, tracks: game.tracks };
}

function detailsText(game: ReturnType<typeof details>): string {
  const { name, title, about, unit, rules, presets, strategies, metrics } = game;
  const table = (headings: string[], rows: string[][]) => rows.length > 0 && columns(headings, rows);
  const settings = (values: object) =>
    Object.entries(values).map(([rule, value]) => `${rule}=${printRuleValue(value)}`);
  return sections([
    printable(`${name}${title === name ? '' : `: ${title}`}. ${about} Length is counted in ${unit}s.`),
    table(
      ['Rule', 'Default', 'Meaning'],
      rules.flatMap((rule) => [
        [rule.name, rule.follows ?? printRuleValue(rule.default), `${rule.about}${rule.about && ': '}${rule.expects}`],
        ...(rule.houseRule === undefined ? [] : [['', '', `House rule. ${rule.houseRule}`]]),
      ]),
    ),
    table(
      ['Preset', 'Sets'],
      Object.entries(presets).map(([preset, values]) => [preset, settings(values).join(' ')]),
    ),
    table(
      ['Strategy', 'Plays'],
      strategies.flatMap((strategy, index) => [
        [`${strategy.name}${index === 0 ? ' (default)' : ''}`, strategy.about],
        ...strategy.params.map((param) => [
          `  ${strategy.name}:${param.name}=${printRuleValue(param.default)}`,
          `${param.about}${param.about && ': '}${param.expects}`,
        ]),
      ]),
    ),
    strategies.length > 0
      ? "An action is a strategy too, which always takes it, and 'every' stands for all of those."
      : 'There are no decisions.',
    table(
      ['Metric', 'Counts'],
      metrics.map((metric) => [metric.name, `${metric.about}${metric.perPlayer ? ' (for each player)' : ''}`]),
    ),
    table(
      ['Track', 'Follows'],
      Object.entries(game.tracks ?? {}).map(([track, { about = '' }]) => [track, about]),
    ),
  ]);
}

export default async function list({ operands: [what], flags }: Invocation): Promise<undefined> {
  if (what === undefined) {
    const games = Object.values(builtInGames).map(({ name, title = '', about = '' }) => ({ name, title, about }));
    const advice = '`sim list <game>` shows its rules and strategies.';
    if (flags.json) printJson({ games });
    else print(sections([columns(['Game', 'Title', 'About'], games.map(Object.values)), advice]));
    return;
  }
  const sources = new Sources(nodeCode());
  const game = sources.game(await addGame(what, sources));
  const decides = sources.guard.run(() => hasDecisions(game));
  const found = details(game, decides);
  if (flags.json) printJson(found);
  else print(detailsText(found));
}
