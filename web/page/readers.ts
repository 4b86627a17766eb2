// Values from text, for flags and URLs alike. A bad one throws a SettingError that lists the right ones.

export class SettingError extends Error {}

function quoted(text: string): string {
  return `"${text.length > 40 ? `${text.slice(0, 40)}…` : text}"`;
}

export function readName<Name extends string>(what: string, text: string, names: readonly Name[]): Name {
  const name = names.find((known) => known === text);
  if (!name) throw new SettingError(`${what} must be one of ${names.join(', ')}, not ${quoted(text)}`);
  return name;
}

export function readNumber(what: string, text: string, min: number, max: number, isWhole = true): number {
  const value = text.trim() === '' ? NaN : Number(text);
  if (value >= min && value <= max && (!isWhole || Number.isInteger(value))) return value;
  const kind = isWhole ? 'a whole number' : 'a number';
  throw new SettingError(`${what} must be ${kind} from ${String(min)} to ${String(max)}, not ${quoted(text)}`);
}

export const readFlag = (what: string, text: string): boolean => readName(what, text, ['0', '1']) === '1';

export const readSeed = (text: string): number => readNumber('seed', text, 0, 2 ** 32 - 1);

export const maxThreads = 64;
export const readThreads = (text: string): number => readNumber('threads', text, 1, maxThreads);
