import { execFileSync } from 'node:child_process';
import { assignRange, assignSticky } from '@x/group-coordinator/assignment';
import { QUICK_JVM, resolveJars } from '@x/tool-kafka';
import * as fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { farCount, rackGroups } from '../../../../packages/group-coordinator/test/support/rack-groups.ts';

const groups = await fc.sample(rackGroups({ members: 6, partitions: 12 }), { seed: 881, numRuns: 400 });
const java = [];
const unevenness = (plan) => [...plan.values()].reduce((sum, { length }) => sum + length ** 2, 0);

beforeAll(async () => {
  const args = [
    ...QUICK_JVM,
    '-cp',
    (await resolveJars()).classpath,
    `${import.meta.dirname}/Assignors.java`,
  ];
  const input = groups
    .map(({ members, racks }) => JSON.stringify({ members, racks: Object.fromEntries(racks) }))
    .join('\n');
  const output = execFileSync('java', args, { input, stdio: 'pipe', maxBuffer: 2 ** 26, timeout: 150_000 });
  for (const line of output.toString().trim().split('\n')) java.push(JSON.parse(line));
});

test("with racks, range gives what Java's does", () => {
  const sorted = (lists) =>
    Object.fromEntries(
      lists.map(([id, list]) => [id, list.map(({ topic, partition }) => topic + partition).sort()]),
    );
  expect(
    groups.map(({ members, counts, racks }) => sorted([...assignRange(members, counts, racks)])),
  ).toEqual(java.map(({ range }) => sorted(Object.entries(range))));
});

test("with racks, cooperative-sticky is as even as Java's, and reads across racks no more often", () => {
  for (const [index, { members, counts, racks }] of groups.entries()) {
    const [ours, theirs] = [
      assignSticky(members, counts, racks),
      new Map(Object.entries(java[index].sticky)),
    ];
    expect(unevenness(ours)).toBeLessThanOrEqual(unevenness(theirs));
    if (unevenness(ours) === unevenness(theirs))
      expect(farCount(members, racks, ours)).toBeLessThanOrEqual(farCount(members, racks, theirs));
  }
});
