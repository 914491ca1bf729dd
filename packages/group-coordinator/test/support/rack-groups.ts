import * as fc from 'fast-check';
import { racksMatter } from '../../src/assignment/racks.ts';

const TOPICS = ['a', 'b', 'c'];
const RACKS = ['x', 'y', 'z'];

export const partitionsOf = (counts) =>
  [...counts].flatMap(([topic, count]) =>
    Array.from({ length: count }, (_, partition) => ({ topic, partition })),
  );

/** How many partitions a plan has read from another rack. */
export const farCount = (members, racks, plan) =>
  members.flatMap(({ id, rack }) =>
    plan.get(id).filter(({ topic, partition }) => rack && !racks.get(topic)[partition].includes(rack)),
  ).length;

/** Groups in which racks matter. The first member reads every topic, and often all do. */
export const rackGroups = (most) =>
  fc
    .record({
      members: fc.array(
        fc.record({
          rack: fc.constantFrom(...RACKS, ...RACKS, 'elsewhere', null),
          topics: fc.subarray(TOPICS),
        }),
        { minLength: 2, maxLength: most.members },
      ),
      isUniform: fc.boolean(),
      isCoPartitioned: fc.boolean(),
      sizes: fc.array(fc.integer({ min: 1, max: most.partitions }), { minLength: 3, maxLength: 3 }),
      partitions: fc.array(
        fc.record({ racks: fc.subarray(RACKS, { minLength: 1 }), owner: fc.nat(most.members) }),
        {
          minLength: 3 * most.partitions,
          maxLength: 3 * most.partitions,
        },
      ),
    })
    .map(({ members, isUniform, isCoPartitioned, sizes, partitions }) => {
      const counts = new Map(TOPICS.map((topic, index) => [topic, sizes[isCoPartitioned ? 0 : index]]));
      const all = partitionsOf(counts);
      const factsOf = (each) => partitions[all.indexOf(each)];
      return {
        counts,
        racks: new Map(
          TOPICS.map((topic) => [
            topic,
            all.filter((each) => each.topic === topic).map((each) => factsOf(each).racks),
          ]),
        ),
        members: members.map(({ rack, topics: some }, index) => {
          const topics = isUniform || index === 0 ? TOPICS : some;
          const owned = all.filter((each) => factsOf(each).owner === index && topics.includes(each.topic));
          return { id: `m${index}`, rack, topics, owned, generation: 1 };
        }),
      };
    })
    .filter(({ members, racks }) => racksMatter(members, [...racks.values()].flat()));
