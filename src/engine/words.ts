/** Groups thousands without Intl, whose first use costs tens of milliseconds. */
export function grouped(count: number): string {
  return String(count).replace(/^-?\d{4,}/, (digits) => digits.replace(/\B(?=(\d{3})+$)/g, ','));
}

/** A span of time that is only foreseen, in the largest unit that it has two of. */
export function duration(seconds: number): string {
  const units = Object.entries({ year: 31_536_000, day: 86_400, hour: 3600, minute: 60 });
  const [unit, length] = units.find(([, each]) => seconds >= 2 * each) ?? ['second', 1];
  return plural(Math.max(1, Math.round(seconds / length)), unit);
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : nouns}`;
}

/** "a, b and c", or "a, b and 4 more" past `most` items. */
export function listed(items: readonly (string | number)[], conjunction = 'and', most = Infinity): string {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${grouped(items.length - most + 1)} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Text without the characters that steer a terminal or reverse the reading order. */
export function printable(text: string): string {
  return text.replace(/[\t\r\n]+/g, ' ').replace(/\p{Cc}\[[\d;]*m|[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '');
}

/** A value as an error message quotes it, without the password of any URL in it. */
export function quoted(value: unknown): string {
  const whole = typeof value === 'object' ? JSON.stringify(value) : String(value);
  const text = whole.replace(/:\/\/.*@/s, '://***@');
  const short = printable(text.length > 80 ? `${text.slice(0, 77)}...` : text);
  return typeof value === 'string' ? `'${short}'` : short;
}
