/**
 * `{ ...a, ...b }`, for what is made once for every cell. In Node 20 an object that opens with a spread and then gains a
 * field has a shape all of its own, which takes more memory than its fields and makes every read of it slow.
 */
export const joined = <A extends object, B extends object>(a: A, b: B): Omit<A, keyof B> & B => ({
  __proto__: Object.prototype,
  ...a,
  ...b,
});
