/** What the person has chosen: the game, its code and the settings. */
import { batch, computed, effect, signal } from '@preact/signals';
import { type LabSettings, type Texts, without } from '../../../experiment/lab-settings.js';
import { type LabGame, withEdits } from '../../../report/lab/content.js';
import { addressIn, hashOf } from './address.js';
import { content } from './assets.js';
import { fingerprintOf, keptEdits } from './edits.js';

/** Browsers limit how often a page may change its address. */
const ADDRESS_DELAY_MS = 150;

export const TABS = { answer: 'Answer', play: 'Play', replay: 'Replay', code: 'Code', odds: 'Dice odds' };
export const tab = signal<keyof typeof TABS>('answer');

/** As the page came. */
export const original = signal(content.games[0]);
/** By file: what is in the editor, and what was last run. */
export const drafts = signal<Texts>({});
export const edits = signal<Texts>({});
export const game = computed(() => withEdits(original.value, edits.value));
const fingerprint = computed(() => fingerprintOf(game.value));

export const settings = signal(original.value.start);
/** About the link by which the page was opened. */
export const linkWarning = signal('');

export const hash = computed(() =>
  hashOf({ game: original.value.id, code: fingerprint.value, settings: settings.value }),
);

export function change(changes: Partial<LabSettings>): void {
  settings.value = { ...settings.value, ...changes };
}

/** An empty value takes the key out. */
export function changeMore(changes: LabSettings['more']): void {
  const unset = Object.keys(changes).filter((key) => !changes[key]);
  change({ more: without({ ...settings.value.more, ...changes }, ...unset) });
}

/** Each game's own, for when the person comes back to it. */
const visited = new Map<LabGame, { settings: LabSettings; drafts: Texts }>();

export function chooseGame(chosen: LabGame, given?: LabSettings): void {
  batch(() => {
    linkWarning.value = '';
    if (visited.size > 0) visited.set(original.value, { settings: settings.value, drafts: drafts.value });
    const known = visited.get(chosen) ?? { settings: chosen.start, drafts: keptEdits(chosen) };
    if (chosen !== original.value || visited.size === 0) edits.value = drafts.value = known.drafts;
    visited.set(chosen, known);
    original.value = chosen;
    settings.value = given ?? known.settings;
  });
}

function openAddress(): string {
  const address = addressIn(location.hash);
  const named = content.games.find(({ id }) => id === address?.game);
  if (address === undefined || named === undefined) {
    chooseGame(original.value, original.value.start);
    return address === undefined ? '' : `This link is for the game “${address.game}”, which this page does not have.`;
  }
  const { more } = address.settings;
  chooseGame(named, { ...address.settings, more: { seed: named.start.more.seed, ...more } });
  // After a reload, the code may differ by what was typed and not yet run.
  const isReload = history.state === 'lab';
  return isReload || address.code === '' || address.code === fingerprint.value
    ? ''
    : 'This link was made with another version of the game’s code, so its maker may have seen another answer.';
}

export function followAddress(): void {
  const open = () =>
    batch(() => {
      try {
        linkWarning.value = openAddress();
      } catch {
        chooseGame(original.value, original.value.start);
        linkWarning.value = 'This link is damaged, so its settings were not used. Ask for it again.';
      }
    });
  open();
  addEventListener('hashchange', open);
  effect(() => {
    const now = hash.value;
    const timer = setTimeout(() => history.replaceState('lab', '', now), ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  });
}
