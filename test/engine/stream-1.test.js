// Recorded runs must reproduce for ever. A change to the stored outputs needs a new stream number, not a new file.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { STREAM_VERSION } from '../../src/engine/random/stream.js';
import { countsIn, facesIn } from '../support/pinned.js';
import { fromRoot } from '../support/sim.js';

const stored = JSON.parse(readFileSync(fromRoot('test/engine/stream-1.json'), 'utf8'));

test('the stream is number 1', () => expect(STREAM_VERSION).toBe(1));

test.each(stored.map((entry) => [JSON.stringify(entry.experiment), entry]))('%s', async (_, entry) => {
  expect(await countsIn(entry.experiment)).toEqual(entry.counts);
  for (const [game, faces] of Object.entries(entry.faces)) expect(await facesIn(entry.experiment, game)).toBe(faces);
});
