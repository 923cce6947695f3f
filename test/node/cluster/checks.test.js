import { describe, expect, it } from 'vitest';
import { manifestOf, whyNotPlayed, whyNotServed } from '../../../src/node/cluster/manifest.js';
import { whyNotResultOf } from '../../../src/node/cluster/result-check.js';
import { Roster } from '../../../src/node/cluster/roster.js';
import { play, task, withChunk, worker } from '../../support/task.js';

describe('a worker', () => {
  it.each([
    [null, 'malformed'],
    [{ stream: 2 }, 'stream version 1, not stream version 2'],
    [{ ...task, code: 'process.exit()' }, 'malformed'],
    [{ ...task, game: './game.js' }, "no game or file './game.js'"],
    [{ ...task, game: 'constructor' }, 'no game or file'],
    [withChunk({ count: 0.5 }), 'chunks.0.count'],
    [withChunk({ strategies: [{ label: 'mine', source: 'abc' }] }), "no game or file 'abc'"],
    [withChunk({ strategies: [{ label: 'optimal', prepared: 'abc' }] }), "lacks the solved strategy 'optimal'"],
  ])('refuses job %#: $1', (job, cause) => {
    expect(whyNotPlayed(job, [])).toContain(cause);
  });

  it('names the version or the imported file that keeps it from a run', () => {
    const bundle = (id) => ({
      id,
      inputs: [
        { path: '/a/game.ts', sha256: 'same' },
        { path: '/a/deck.ts', sha256: id },
      ],
      hashes: [{ lf: 'same' }, { lf: id }],
    });
    const run = manifestOf('old', [bundle('old')]);
    expect(whyNotServed(run, [bundle('new'), bundle('old')])).toBeUndefined();
    expect(whyNotServed(run, [bundle('new')])).toContain('its deck.ts, which game.ts imports, differs');
    expect(whyNotServed({ ...run, stream: 7 }, [])).toContain('not stream version 7');
    expect(whyNotServed({ ...run, version: '0.0.1' }, [])).toContain('not 0.0.1');
  });
});

describe('a run', () => {
  const tally = (change) => {
    const [played] = play(task).played;
    return { milliseconds: 1, played: [{ ...played, tally: { ...played.tally, ...change } }] };
  };

  it('accepts the result of a task, also one that was cut short', () => {
    expect(whyNotResultOf(task, play(task))).toBeUndefined();
    expect(whyNotResultOf(task, play(withChunk({ count: 7 })))).toBeUndefined();
  });

  it.each([
    [{ played: 'all' }, 'played: '],
    [{ played: [], milliseconds: 1 }, 'no games'],
    [{ ...play(task), played: [...play(task).played, ...play(task).played] }, 'more chunks'],
    [{ played: [], milliseconds: 1, failure: { kind: 'fault', message: '', cell: 4 } }, 'a fault of another chunk'],
    [play(withChunk({ count: 101 })), '101 games for a chunk of 100'],
    [play(withChunk({ first: 1 })), 'games of another chunk'],
    [play(withChunk({ cell: 1 })), 'rows'],
    [tally({ draws: -1 }), 'draws'],
    [tally({ wins: [1, 2, 3] }), 'not for 2 players'],
    [tally({ wins: [100, 100] }), 'do not add up'],
    [tally({ lengthCounts: { 4: 99 } }), 'do not add up'],
  ])('refuses result %#: $1', (result, cause) => {
    expect(whyNotResultOf(task, result)).toContain(cause);
  });

  it('waits for a worker that served it and died, even if all that are left refuse it', () => {
    const notices = [];
    const roster = new Roster('the queue', (notice) => notices.push(notice));
    roster.greet({ id: 'b', name: 'box:2' }, 8, 'it has not loaded pig.ts.');
    roster.greet(worker, 4, undefined);
    roster.greet(worker, 4, undefined);
    expect(roster.threads).toBe(4);
    for (let beat = 0; beat < 20; beat++) expect(roster.beat()).toBeUndefined();
    expect(roster.threads).toBe(0);
    expect(notices).toEqual([
      'The worker box:2 cannot serve this run: it has not loaded pig.ts. The run goes on without it.',
      expect.stringContaining('No workers'),
    ]);
  });
});
