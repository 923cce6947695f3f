/** Values that a game follows from start to finish, such as hit points or the lead. */
import { ContractError, PastLimit } from './errors.js';
import type { Game, Metric } from './game.js';

import { isObject } from './plain-data.js';
import { quoted } from './words.js';

/** Handles lie far from those of metrics and far apart, so that one with a seat added to it is no handle. */
const FIRST_HANDLE = 0x1d1ce000;
const SPACING_BITS = 10;
const MOST_TRACKS = 100;
export const LARGEST_TRACKED = 2 ** 31;

interface TrackLayout {
  name: string;
  perPlayer: boolean;
}

const handleAt = (index: number): Metric => (FIRST_HANDLE + (index << SPACING_BITS)) as Metric;

export const isTrackHandle = (given: unknown): boolean =>
  typeof given === 'number' && given >= FIRST_HANDLE && given < handleAt(MOST_TRACKS);

export const tracksOf = (game: Game): TrackLayout[] =>
  Object.entries(game.tracks ?? {}).map(([name, { perPlayer = false }]) => ({ name, perPlayer }));

export const trackHandles = (game: Game): Record<string, Metric> =>
  Object.fromEntries(tracksOf(game).map(({ name }, index) => [name, handleAt(index)]));

export function whyNotTracks({ tracks = {}, metrics }: Record<string, unknown>): string | undefined {
  if (!isObject(tracks) || Array.isArray(tracks) || !Object.values(tracks).every(isObject))
    return "Declare tracks by name, such as tracks: { hp: { about: 'Hit points' } }.";
  const names = Object.keys(tracks);
  if (names.length > MOST_TRACKS) return `A game may have at most ${MOST_TRACKS} tracks.`;
  const taken = names.find((name) => isObject(metrics) && Object.hasOwn(metrics, name));
  return taken && `${quoted(taken)} is the name of a metric and of a track. Give each a name of its own.`;
}

function refuseTrack(tracks: readonly TrackLayout[], given: unknown): never {
  const track = tracks.find((_, index) => handleAt(index) === given);
  if (track === undefined) {
    const got = typeof given === 'number' && given > handleAt(MOST_TRACKS) ? 'a metric' : quoted(given);
    throw new ContractError(
      `table.track(track, value, seat) takes a track from the second argument of setup(); got ${got}. ` +
        'Declare it beside metrics, such as tracks: { hp: {} }.',
    );
  }
  const mend = track.perPlayer
    ? 'is per player, so it needs a seat: table.track(track, value, seat)'
    : 'needs perPlayer: true to be tracked by seat';
  throw new ContractError(`The track ${track.name} ${mend}.`);
}

function refuseValue(name: string, value: unknown): never {
  if (Number.isFinite(value))
    throw new PastLimit(`The track ${name} takes numbers up to 2^31; got ${value}. Track it in larger units.`);
  throw new ContractError(`The track ${name} takes a number; got ${quoted(value)}.`);
}

/** Makes a function that checks a call of `table.track`, and gives the first of the track's `metricColumns`. */
export function trackFinder(game: Game, players: number): (track: Metric, value: number, seat: unknown) => number {
  const tracks = tracksOf(game);
  const firstColumns = [0];
  for (const [index, { perPlayer }] of tracks.entries())
    firstColumns.push(firstColumns[index] + (perPlayer ? players : 1));
  return (track, value, seat) => {
    const index = (track - FIRST_HANDLE) >>> SPACING_BITS;
    if (index >= tracks.length || track !== handleAt(index) || tracks[index].perPlayer === (seat === undefined))
      refuseTrack(tracks, track);
    if (typeof value !== 'number' || !(Math.abs(value) <= LARGEST_TRACKED)) refuseValue(tracks[index].name, value);
    return firstColumns[index];
  };
}
