import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { assignRange, assignSticky, handoverRule } from '../src/assignment/index.ts';
import { farCount, partitionsOf, rackGroups } from './support/rack-groups.ts';

const RUNS = { seed: 881, numRuns: 500 };
const name = ({ topic, partition }) => `${topic}${partition}`;
const names = (list) => list.map(name).sort();

test.each([assignRange, assignSticky])('%o gives each member the partitions in its rack', (assign) => {
  const members = ['b', 'a'].map((rack, index) => ({ id: `m${index}`, topics: ['t', 'u'], rack }));
  const racks = new Map(['t', 'u'].map((topic) => [topic, [['a'], ['b'], ['a'], ['b', 'c']]]));
  const plan = assign(
    members,
    new Map([
      ['t', 4],
      ['u', 4],
    ]),
    racks,
  );
  expect([...plan.values()].map(names)).toEqual([
    ['t1', 't3', 'u1', 'u3'],
    ['t0', 't2', 'u0', 'u2'],
  ]);
});

/** Unevenness, then reads across racks, then partitions that are taken from their owners. */
function score({ members, racks }, plan) {
  const loads = members.map(({ id }) => plan.get(id).length ** 2);
  const moved = members.flatMap(({ id, owned }) =>
    owned.filter((one) => !plan.get(id).some((each) => name(each) === name(one))),
  );
  return 10_000 * loads.reduce((a, b) => a + b) + 100 * farCount(members, racks, plan) + moved.length;
}

function* everyPlan(members, [partition, ...rest]) {
  if (!partition) return yield new Map(members.map(({ id }) => [id, []]));
  for (const plan of everyPlan(members, rest))
    for (const { id } of members.filter(({ topics }) => topics.includes(partition.topic)))
      yield new Map(plan).set(id, [...plan.get(id), partition]);
}

test('sticky finds the best of all plans for a small group', async () => {
  await fc.assert(
    fc.property(rackGroups({ members: 3, partitions: 2 }), (group) => {
      const { members, counts, racks } = group;
      const plan = assignSticky(members, counts, racks);
      expect(names([...plan.values()].flat())).toEqual(names(partitionsOf(counts)));
      expect(score(group, plan)).toBe(
        Math.min(...everyPlan(members, partitionsOf(counts)).map((each) => score(group, each))),
      );
    }),
    { ...RUNS, numRuns: 200 },
  );
});

test("sticky's second round takes nothing from anybody, and is as near as the first plan", async () => {
  await fc.assert(
    fc.property(rackGroups({ members: 8, partitions: 14 }), ({ members, counts, racks }) => {
      const first = assignSticky(members, counts, racks);
      const mayHave = handoverRule(members);
      const next = members.map((member) => ({
        ...member,
        owned: first.get(member.id).filter((each) => mayHave(member.id, each)),
      }));
      const second = assignSticky(next, counts, racks);
      for (const { id, owned } of next)
        expect(names(second.get(id))).toEqual(expect.arrayContaining(names(owned)));
      expect(farCount(members, racks, second)).toBe(farCount(members, racks, first));
    }),
    RUNS,
  );
});
