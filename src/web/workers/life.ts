/** A worker's side of `Supervised`. */

export const READY = 'ready';
export const OPENED = 'opened';
export const ALIVE = 'alive';

const EVERY_MS = 500;
let shown = 0;

/** A worker that is busy cannot answer, but it can still speak. */
export function showLife(now: number): void {
  if (now - shown < EVERY_MS) return;
  shown = now;
  postMessage(ALIVE);
}

/** The first message opens the worker, and each later one goes to what that returns. */
export function serve<Opening, Message>(open: (opening: Opening) => (message: Message) => void): void {
  self.onmessage = ({ data: opening }) => {
    const take = open(opening);
    self.onmessage = ({ data }) => (data === ALIVE ? postMessage(ALIVE) : take(data));
    postMessage(OPENED);
  };
  postMessage(READY);
}
