import { inspect } from 'node:util';
import { describe, expect, it } from 'vitest';
import { Address } from '../../../src/node/cluster/address.js';

const SECRET = 'hunter2';

describe('the URL of a queue', () => {
  it.each([
    ['redis://box', 'redis://box:6379', {}],
    [`REDISS://ann:${SECRET}%2F%40@box:7000/3`, 'rediss://box:7000/3', { username: 'ann', password: `${SECRET}/@` }],
    [`redis://:${SECRET}@[::1]:7000/`, 'redis://[::1]:7000', { password: SECRET }],
    ['redis://ann:@box', 'redis://box:6379', { username: 'ann' }],
    [`redis://${SECRET}@box`, 'redis://box:6379', { password: SECRET }],
  ])('%s is read, and prints without its login', (url, shown, login) => {
    const address = new Address(url);
    expect([String(address), address.login()]).toEqual([shown, login]);
    expect(inspect(address) + JSON.stringify(address)).not.toContain(SECRET);
  });

  it.each([
    '',
    `${SECRET}@box:6379`,
    `http://:${SECRET}@box`,
    `redis://:${SECRET}`,
    `redis://:${SECRET}@`,
    `redis://:${SECRET}@box:99999`,
    `redis://:${SECRET}%@box`,
    `redis://${SECRET}/x@box`,
    `redis://${SECRET}#x@box`,
    `redis://box?password=${SECRET}`,
  ])('"%s" is refused without being quoted', (url) => {
    expect(() => new Address(url)).toThrow(/^The URL of the queue /);
    expect(() => new Address(url)).not.toThrow(SECRET);
  });
});
