import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

/** The child also reads FUZZ_SEED. */
const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 1000);
/** The input itself, and garbage, take some of it. */
const CAP_MIB = 256;

/** Rejects when the child crashes, hangs, passes its caps on memory, or meets an error that is no KafkaError. */
async function fuzz(mode, signal) {
  const args = ['--max-old-space-size=64', `${import.meta.dirname}/child.ts`, mode, String(ROUNDS)];
  const { stdout } = await promisify(execFile)(process.execPath, args, { signal });
  const { endings, grownMib } = JSON.parse(stdout);
  expect(grownMib).toBeLessThan(CAP_MIB);
  return endings;
}

test('a message that is cut anywhere is malformed, to every decoder at every version', async ({ signal }) => {
  expect(Object.keys(await fuzz('cutMessages', signal))).toEqual(['MALFORMED_MESSAGE']);
});

test('a mutated message is read or is malformed, by every decoder at every version', async ({ signal }) => {
  expect(Object.keys(await fuzz('messages', signal)).sort()).toEqual(['MALFORMED_MESSAGE', 'read']);
});

test('truncated and mutated batches are read or end in a typed error', async ({ signal }) => {
  const endings = await fuzz('batches', signal);
  expect(endings.CORRUPT_BATCH).toBeGreaterThan(5 * ROUNDS);
  expect(endings.read).toBeGreaterThan(0);
});

test('so are batches of many blocks, also on the thread pool', async ({ signal }) => {
  expect((await fuzz('largeBatches', signal)).CORRUPT_BATCH).toBeGreaterThan(ROUNDS / 50);
});

test('so are messages in the formats v0 and v1', async ({ signal }) => {
  const endings = await fuzz('legacyBatches', signal);
  expect(endings.CORRUPT_BATCH).toBeGreaterThan(3 * ROUNDS);
  expect(endings.read).toBeGreaterThan(0);
});

test('small input that expands enormously stops at the limit', async ({ signal }) => {
  expect(await fuzz('bombs', signal)).toEqual({ DECOMPRESSION_LIMIT: 18, CORRUPT_BATCH: 1 });
});
