/** Stands in for src/node/code/watch.ts in unit tests. The end-to-end tests have the watchdog. */
export class EndlessCall {}

export const watched = (work) => work();
