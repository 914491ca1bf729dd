import type { AssignmentInput, Assignor, GroupMember, MemberAssignment } from './assignor.ts';
import type { Plan } from './plan.ts';
import { NO_RACKS, type ReplicaRacks, replicaRacks } from './racks.ts';
import { assignRange } from './range.ts';
import { assignRoundRobin } from './round-robin.ts';
import { assignSticky } from './sticky.ts';

/** Java's names for the assignors that come with the package. */
export type AssignorName = 'cooperative-sticky' | 'range' | 'roundrobin';

/** The built-in assignors, for building on. `ConsumerGroup` also takes their names. */
export const assignors: Readonly<Record<AssignorName, Assignor>> = {
  'cooperative-sticky': {
    name: 'cooperative-sticky',
    cooperative: true,
    // Java before 3.4 reads the generation from here, as subscriptions had no field for it.
    userData({ generation }) {
      const bytes = Buffer.alloc(4);
      bytes.writeInt32BE(generation);
      return bytes;
    },
    assign: (input) =>
      assignmentsOf(assignSticky(input.members.map(withGeneration), input.partitions, racksOf(input))),
  },
  range: {
    name: 'range',
    assign: (input) => assignmentsOf(assignRange(input.members, input.partitions, racksOf(input))),
  },
  roundrobin: {
    name: 'roundrobin',
    assign: ({ members, partitions }) => assignmentsOf(assignRoundRobin(members, partitions)),
  },
};

function racksOf({ members, partitions, metadata }: AssignmentInput): ReplicaRacks {
  return members.some(({ rack }) => rack) ? replicaRacks(metadata, partitions.keys()) : NO_RACKS;
}

function withGeneration(member: GroupMember): GroupMember {
  const inUserData = member.version < 2 && member.userData?.length === 4;
  return inUserData ? { ...member, generation: member.userData.readInt32BE() } : member;
}

function assignmentsOf(plan: Plan): Map<string, MemberAssignment> {
  return new Map([...plan].map(([id, partitions]) => [id, { partitions }]));
}
