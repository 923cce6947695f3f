/** Settings as the part of an address after `#`. It holds values and names, and never code. */
import { LAB_QUESTIONS, type LabSettings, type NamedRules, type Texts } from '../../../experiment/lab-settings.js';

export interface Address {
  game: string;
  /** A fingerprint of the code that the link was made with. */
  code: string;
  settings: LabSettings;
}

const OWN_KEYS = ['game', 'code', 'ask', 'as', 'pin', 'strategy', 'other', 'on'];

export function hashOf({ game, code, settings }: Address): string {
  const { question, name, rules, pinned, sweep, vary, target, strategies, others, more } = settings;
  const prefixed = (prefix: string, texts: Texts) => Object.entries(texts).map(([key, text]) => [prefix + key, text]);
  const pairs = [
    ['game', game],
    ...(question === 'run' ? [] : [['ask', question]]),
    ...prefixed('set.', rules),
    ...(name === '' ? [] : [['as', name]]),
    ...pinned.map((set) => ['pin', JSON.stringify(set)]),
    ...prefixed('sweep.', sweep),
    ...prefixed('vary.', vary),
    ...prefixed('target.', target),
    ...strategies.map((strategy) => ['strategy', strategy]),
    ...others.map((strategy) => ['other', strategy]),
    ...Object.entries(more).map(([key, value]) =>
      value === true ? ['on', key] : typeof value === 'string' ? [key, value] : [`json.${key}`, JSON.stringify(value)],
    ),
    ['code', code],
  ];
  return `#${new URLSearchParams(pairs)}`;
}

function pinnedIn(text: string): NamedRules {
  const { name = '', rules } = JSON.parse(text);
  return {
    name: String(name),
    rules: Object.fromEntries(Object.entries(rules).map(([key, value]) => [key, String(value)])),
  };
}

/** Nothing for an address without settings. It throws for one that was damaged on its way. */
export function addressIn(hash: string): Address | undefined {
  const given = new URLSearchParams(hash.slice(1));
  const game = given.get('game');
  if (game === null) return undefined;
  const prefixed = (prefix: string) =>
    [...given].filter(([key]) => key.startsWith(prefix)).map(([key, text]) => [key.slice(prefix.length), text]);
  const more = [
    ...[...given].filter(([key]) => !key.includes('.') && !OWN_KEYS.includes(key)),
    ...given.getAll('on').map((key) => [key, true]),
    ...prefixed('json.').map(([key, text]) => [key, JSON.parse(text)]),
  ];
  const settings: LabSettings = {
    question: LAB_QUESTIONS.find((question) => question === given.get('ask')) ?? 'run',
    name: given.get('as') ?? '',
    rules: Object.fromEntries(prefixed('set.')),
    pinned: given.getAll('pin').map(pinnedIn),
    sweep: Object.fromEntries(prefixed('sweep.')),
    vary: Object.fromEntries(prefixed('vary.')),
    target: Object.fromEntries(prefixed('target.')),
    strategies: given.getAll('strategy'),
    others: given.getAll('other'),
    more: Object.fromEntries(more),
  };
  return { game, code: given.get('code') ?? '', settings };
}
