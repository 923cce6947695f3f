import { ContractError } from './errors.js';
import { listed } from './words.js';

/** What printing, JSON and promises look for on any object. */
const PROBED = ['then', 'toJSON', 'inspect', 'href'];

/** Makes a function that closes an object of methods to users' code: any other name, read or written, is an error. */
export function sealing(noun: string): <T extends object>(methods: T) => T {
  const refusals = new Proxy(
    {},
    {
      get(plain, name, methods) {
        if (typeof name === 'symbol' || name in plain || PROBED.includes(name))
          return Reflect.get(plain, name, methods);
        throw new ContractError(`There is no ${noun}.${name}. Choose from ${listed(Object.keys(methods), 'or')}.`);
      },
      set(_plain, name) {
        throw new ContractError(`${noun}.${String(name)} cannot be set. Keep what must be remembered in the state.`);
      },
    },
  );
  // With `setPrototypeOf`, V8 would give each object a shape of its own, and slow every call from the fifth table on.
  return (methods) => Object.freeze({ __proto__: refusals, ...methods });
}
