/** A desk: the worker in which a game's code is read, planned, solved and played by hand. */
import { serve } from '../../workers/life.js';
import type { Given, Opening, Request, Returned, Service } from '../protocol.js';
import { Answers } from './answers.js';
import { type Call, Desk } from './desk.js';
import { oddsAnswer } from './odds.js';
import { Replays } from './replays.js';
import { Sitting } from './sitting.js';

type Handlers = { [S in Service]: (given: Given<S>, call: Call) => Returned<S> | Promise<Returned<S>> };

serve((opening: Opening) => {
  const desk = new Desk(opening);
  const [answers, replays] = [new Answers(desk), new Replays(desk)];
  let sitting: Sitting;
  const handlers: Handlers = {
    ask: (settings, call) => answers.ask(settings, call),
    file: (which) => answers.file(which),
    replay: (which, call) => replays.tell(which, call),
    async begin(table, call) {
      sitting = await Sitting.open(desk, table, call, sitting);
      return sitting.playOn(call);
    },
    move: (move, call) => sitting.take(move, call),
    hint: (_, call) => sitting.hint(call),
    odds: oddsAnswer,
  };

  const running = new Map<number, AbortController>();
  return async (request: Request) => {
    const { id } = request;
    postMessage({ id, heard: true });
    if ('cancel' in request) return running.get(id)?.abort();
    const stop = new AbortController();
    running.set(id, stop);
    try {
      const handle = handlers[request.service] as (given: unknown, call: Call) => unknown;
      const result = await handle(request.given, { signal: stop.signal, tell: (news) => postMessage({ id, news }) });
      postMessage({ id, result });
    } catch (error) {
      postMessage({ id, problem: desk.problemOf(error) });
    } finally {
      running.delete(id);
    }
  };
});
