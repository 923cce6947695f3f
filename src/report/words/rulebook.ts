import type { Job } from '../../analysis/job.js';
import { sameData } from '../../engine/plain-data.js';
import { handedOver, printRuleValue, withDefaults } from '../../engine/rules.js';

/** How the game is played under the rules in force, a paragraph a line. */
export function rulebook({ plan, sources }: Job): string[] {
  const game = sources.game(plan.game);
  const { rules } = plan.cells[0];
  const declared = game.rules ?? {};
  const names = Object.keys(declared);
  const setting = (name: string) => `${name}=${printRuleValue(rules[name])}`;
  const told = sources.guard.run(() => game.howToPlay?.(handedOver(declared, rules)));
  if (told === undefined) {
    const meaning = (name: string) => (declared[name].about ? `: ${declared[name].about}` : '');
    const list = names.map((name) => `  ${setting(name)}${meaning(name)}`);
    return [
      game.about ?? 'This game has no description.',
      ...(list.length > 0 ? ['The rules in force:', ...list] : []),
    ];
  }
  const defaults = sources.guard.run(() => withDefaults(declared, {}));
  const changed = names.filter((name) => !sameData(rules[name], defaults[name])).map(setting);
  return [
    ...String(told).split('\n'),
    ...(changed.length > 0 ? [`Changed from the usual rules: ${changed.join(', ')}.`] : []),
  ];
}
