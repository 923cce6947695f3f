/**
 * Whoever calls a game or a strategy over and over sets this to 1 before each call, and the watchdog clears it.
 * That tells many short calls from an endless one, at the cost of a single store.
 */
export const pulse = new Int32Array(new ArrayBuffer(4));

export function beat(): void {
  pulse[0] = 1;
}
