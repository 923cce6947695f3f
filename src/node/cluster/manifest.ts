/** What a run needs of a worker, and whether a worker has it. */

import { basename } from 'node:path';
import { STREAM_VERSION } from '../../engine/random/stream.js';
import { quoted } from '../../engine/words.js';
import type { Bundle } from '../../experiment/code-host.js';
import { sourcesOf } from '../../experiment/experiment.js';
import { Sources } from '../../experiment/sources.js';
import { nodeCode } from '../code/node-code.js';
import { VERSION } from '../package.js';
import { type JobData, jobSchema, type Manifest, whyNotShaped } from './protocol.js';

type File = Manifest['files'][number];

function fileOf({ id, inputs, hashes }: Bundle): File {
  return { id, inputs: inputs.map(({ path }, at) => ({ name: basename(path), sha256: hashes[at].lf })) };
}

export function manifestOf(game: string, bundles: readonly Bundle[]): Manifest {
  return { stream: STREAM_VERSION, version: VERSION, game, files: bundles.map(fileOf) };
}

function whyNotStream(stream: number): string | undefined {
  if (stream === STREAM_VERSION) return undefined;
  return `it plays stream version ${STREAM_VERSION}, not stream version ${stream}. Install the same dicesim on both.`;
}

function whyNotLoaded({ id, inputs }: File, loaded: readonly File[]): string | undefined {
  if (loaded.some((file) => file.id === id)) return undefined;
  const [{ name }] = inputs;
  const namesake = loaded.find((file) => file.inputs[0].name === name);
  if (namesake === undefined) return `it has not loaded ${name}. Start it with --load ${name}.`;
  const differing = inputs.find(({ sha256 }) => !namesake.inputs.some((input) => input.sha256 === sha256)) ?? inputs[0];
  const imported = differing === inputs[0] ? '' : `, which ${name} imports,`;
  return `its ${differing.name}${imported} differs from the run's. Copy the file over and start the worker again.`;
}

function whyNotKnown(id: string, bundles: readonly Bundle[]): string | undefined {
  return new Sources(nodeCode(), bundles).has(id) ? undefined : `it has no game or file ${quoted(id)}.`;
}

/** Completes "The worker cannot serve the run: ...", or is undefined if it can. */
export function whyNotServed(run: Manifest, bundles: readonly Bundle[]): string | undefined {
  const loaded = bundles.map(fileOf);
  return [
    whyNotStream(run.stream),
    // Releases that share a stream version play the same games, but may count different things in them.
    run.version === VERSION ? undefined : `it is dicesim ${VERSION}, not ${run.version}. Install the same on both.`,
    ...run.files.map((file) => whyNotLoaded(file, loaded)),
    whyNotKnown(run.game, bundles),
  ].find(Boolean);
}

/** The same for one job, whatever the manifest of its run has said. */
export function whyNotPlayed(data: unknown, bundles: readonly Bundle[]): string | undefined {
  // The version comes first, since a job of another version may well have another shape.
  const stream = (data as Partial<JobData> | null)?.stream;
  if (typeof stream === 'number' && stream !== STREAM_VERSION) return whyNotStream(stream);
  const flaw = whyNotShaped(jobSchema, data);
  if (flaw !== undefined) return `the job is malformed (${flaw}).`;
  const { game, chunks, prepared } = data as JobData;
  const strategies = chunks.flatMap((chunk) => chunk.strategies);
  const unsolved = strategies.find((spec) => spec.prepared !== undefined && !Object.hasOwn(prepared, spec.prepared));
  if (unsolved !== undefined) return `the job lacks the solved strategy ${quoted(unsolved.label)}.`;
  const code = new Set([game, ...strategies.flatMap(sourcesOf)]);
  return [...code].map((id) => whyNotKnown(id, bundles)).find(Boolean);
}
