import { quoted } from '../../engine/words.js';
import { command } from '../../node/commands.js';
import type { Invocation } from '../flags.js';
import { Dialogue, Leaving } from '../play/console/dialogue.js';
import { askGame } from '../play/menus.js';
import { askName } from '../play/seating.js';
import { Session } from '../play/session.js';
import { openSetting, type Setting, type Watch } from '../play/setting.js';
import { flagWords, INTERRUPTED } from '../present.js';
import { experimentFlags, optionsOf } from '../settings.js';
import { watched } from '../watch.js';

const ABOUT =
  'This program plays dice games: you can play by hand, or have the computer play as many games as you like. ' +
  'At any question, ? shows the rules and q leaves.';

function goodbye(invocation: Invocation, setting: Setting | undefined, tally: readonly string[]): string[] {
  const seed = setting?.plan.experiment.seed ?? invocation.flags.seed;
  const words = [...(setting ? [setting.what] : []), ...flagWords(invocation, (name) => name !== 'seed')];
  return [
    'Thanks for playing.',
    ...(tally.length > 0 ? tally : ['Tally: no games were finished.']),
    ...(seed === undefined
      ? []
      : [`The seed was ${quoted(seed)}. For the same dice again:`, `  ${command('play', ...words, '--seed', seed)}`]),
  ];
}

export default async function play(invocation: Invocation): Promise<number> {
  const { operands, flags } = invocation;
  // A malformed flag is refused now, rather than after the first questions.
  optionsOf(flags);
  const experiment = experimentFlags(flags);
  const opened =
    operands.length > 0 ? await openSetting(operands[0], experiment, (work) => watched(flags, work)) : undefined;

  const dialogue = new Dialogue();
  const { screen, signal } = dialogue;
  const watch: Watch = (work) => watched(flags, (options) => work({ ...options, queue: undefined, signal }));
  let setting = opened;
  let session: Session | undefined;
  try {
    screen.say(`Welcome to ${opened?.plan.facts.title ?? 'dicesim'}!`, 'strong');
    const name = await askName(dialogue);
    screen.say(`Hello, ${name}! ${ABOUT}`);
    setting ??= await askGame(dialogue, (what) => openSetting(what, experiment, watch));
    session = new Session(dialogue, setting, name, watch, flags.hints === true);
    await session.run();
  } catch (error) {
    if (!(error instanceof Leaving || signal.aborted)) throw error;
  } finally {
    dialogue.close();
    screen.say();
    for (const line of goodbye(invocation, setting, session?.tally ?? [])) screen.sayUnbroken(line);
  }
  return signal.aborted ? INTERRUPTED : 0;
}
