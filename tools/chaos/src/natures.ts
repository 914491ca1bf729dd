import { hash } from 'node:crypto';

/** How often a record is tried in place, the first time included. */
export const ATTEMPTS = 3;

/** What a record does to a handler, in a run with `--failures`. It follows from the id, so every process agrees. */
export type Nature = 'healthy' | 'flaky' | 'stubborn' | 'poison' | 'undecodable';

export function natureOf(id: string): Nature {
  const roll = Number.parseInt(hash('md5', id).slice(-4), 16) % 200;
  if (roll >= 10) return 'healthy';
  return roll >= 5 ? 'flaky' : roll >= 3 ? 'stubborn' : roll >= 1 ? 'poison' : 'undecodable';
}

/** A flaky record succeeds on its last attempt in place, and a stubborn one only after a retry topic. */
export function fails(nature: Nature, attempt: number): boolean {
  return (
    attempt <=
    { healthy: 0, flaky: ATTEMPTS - 1, stubborn: ATTEMPTS + 1, poison: Infinity, undecodable: 0 }[nature]
  );
}
