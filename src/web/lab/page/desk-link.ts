import type { LabGame } from '../../../report/lab/content.js';
import { IMPATIENCE_MS, Supervised } from '../../workers/supervised.js';
import type { Given, News, Opening, Problem, Reply, Request, Returned, Service } from '../protocol.js';
import { asset, content } from './assets.js';

export interface Listener<S extends Service> {
  onNews?(news: News): void;
  onResult(result: Returned<S>): void;
  onProblem(problem: Problem): void;
}

interface Open {
  request: Request & { service: Service };
  listener: Listener<Service>;
  heard: boolean;
}

/** These begin afresh: they end every earlier call, and any desk can answer them. */
const FRESH: Service[] = ['ask', 'replay', 'begin', 'odds'];

let script: string | undefined;

/** The page's end of a desk. A call that has been ended is never heard of again. */
export class DeskLink {
  private worker: Supervised<Request, Reply> | undefined;
  private game: LabGame | undefined;
  private readonly open = new Map<number, Open>();
  private calls = 0;

  constructor(private readonly warm = false) {}

  call<S extends Service>(game: LabGame, service: S, given: Given<S>, listener: Listener<S>): void {
    if (game !== this.game) this.close();
    this.game = game;
    const isFresh = FRESH.includes(service);
    if (isFresh) this.cancel();
    const call = { request: { id: ++this.calls, service, given }, listener, heard: false };
    this.open.set(call.request.id, call);
    const worker = this.worker ?? this.start(game);
    worker.send(call.request);
    if (!isFresh || !worker.isReady) return;
    setTimeout(() => {
      if (call.heard || !this.open.has(call.request.id)) return;
      // It is held up by what it was doing before, which may be an endless loop.
      this.close();
      this.call(game, service, given, listener);
    }, IMPATIENCE_MS);
  }

  /** Ends the calls of one service, or all. */
  cancel(service?: Service): void {
    for (const [id, { request }] of this.open) {
      if (service !== undefined && request.service !== service) continue;
      this.open.delete(id);
      this.worker?.send({ id, cancel: true });
    }
  }

  close(): void {
    this.worker?.end();
    this.worker = undefined;
    this.open.clear();
  }

  private start(game: LabGame): Supervised<Request, Reply> {
    const { games: _, ...setting } = content;
    script ??= asset('desk');
    this.worker = new Supervised({
      script,
      opening: { ...setting, game, warm: this.warm, player: asset('player'), highs: asset('highs') } satisfies Opening,
      stepTimeout: game.builtIn === undefined ? content.stepTimeout : undefined,
      onReply: (reply) => this.take(reply),
      onDeath: (message) => {
        const calls = [...this.open.values()];
        this.close();
        for (const { listener } of calls) listener.onProblem({ message });
      },
    });
    return this.worker;
  }

  private take(reply: Reply): void {
    const call = this.open.get(reply?.id);
    if (call === undefined) return;
    call.heard = true;
    if ('news' in reply) call.listener.onNews?.(reply.news);
    if ('result' in reply || 'problem' in reply) this.open.delete(reply.id);
    if ('result' in reply) call.listener.onResult(reply.result as never);
    if ('problem' in reply) call.listener.onProblem(reply.problem);
  }
}
