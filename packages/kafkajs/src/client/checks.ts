import { inspect } from 'node:util';
import { KafkaJSNonRetriableError } from '../errors.ts';

/** KafkaJS's error for a wrong call. */
export function misuse(message: string): KafkaJSNonRetriableError {
  return new KafkaJSNonRetriableError(message);
}

export function invalid(what: string, given: unknown, expected: string): KafkaJSNonRetriableError {
  return misuse(
    `Invalid ${what} ${inspect(given, { depth: 1, maxStringLength: 100 })}: it must be ${expected}.`,
  );
}

export function checkName(what: string, name: unknown): asserts name is string {
  if (typeof name !== 'string' || name === '') throw invalid(what, name, 'a non-empty string');
}

export function checkList(what: string, list: unknown, { mayBeEmpty = true } = {}): void {
  if (Array.isArray(list) && (mayBeEmpty || list.length > 0)) return;
  throw invalid(what, list, mayBeEmpty ? 'an array' : 'a non-empty array');
}

/** KafkaJS takes its 64-bit values as strings, and numbers and bigints pass too. One past 2^53 is never rounded. */
export function toInteger(what: string, given: unknown, least = 0): number {
  const number = toNumber(given);
  if (Number.isSafeInteger(number) && number >= least) return number;
  throw invalid(what, given, `a whole number from ${least} up to 2^53`);
}

/** The longest that a timer can run, in ms, and the most that a request's 32-bit fields hold. */
export const LONGEST_MS = 2 ** 31 - 1;

/**
 * A time, size or count from the options. Programs compute those, or read them from the environment, and KafkaJS
 * runs with the outcome: a string, a fraction, or the `NaN` of a variable that is not set, which counts as left out.
 */
export function toSetting(given: unknown, fallback: number, least = 1): number {
  const number = toNumber(given);
  return Number.isNaN(number) ? fallback : Math.min(Math.max(Math.ceil(number), least), LONGEST_MS);
}

export function toNumber(given: unknown): number {
  return given === null || given === '' ? Number.NaN : Number(given);
}

/** In place of an offset, KafkaJS takes -2 for a partition's start and -1 for its end. */
export function toPosition(offset: unknown): number | 'earliest' | 'latest' {
  const number = toInteger('offset', offset, -2);
  if (number >= 0) return number;
  return number === -2 ? 'earliest' : 'latest';
}
