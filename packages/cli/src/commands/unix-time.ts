import { misuse } from '../failure.ts';

const SINCE_MS = Date.UTC(2010, 0);
const YEAR_MS = 365 * 864e5;

/**
 * A number is an offset, and one past the end stands for the end. If it reads as a Unix time, in seconds or in ms, a
 * time was surely meant, and going to the end instead would read or skip the wrong records.
 */
export function refuseUnixTime(to: unknown, reached: Iterable<number>): void {
  if (typeof to !== 'number' || [...reached].includes(to)) return;
  const time = [to, to * 1000].find((ms) => ms >= SINCE_MS && ms <= Date.now() + YEAR_MS);
  if (time !== undefined)
    throw misuse(
      `--to ${to} is read as an offset, and no partition has come that far.`,
      `If it is a Unix time, write --to ${new Date(time).toISOString()}. For the end, write --to latest.`,
    );
}
