import type { TopicPartition } from '@x/protocol';
import type { ConsumerGroupMemberMetadataValue } from '@x/protocol/messages';
import { byTopic, partitionName } from '@x/shared';
import type { Deadline } from '../purgatory.ts';
import type { TopicDirectory } from '../shard.ts';

/** In this protocol a partition's `topic` is the topic's id. */
export interface Holding extends TopicPartition {
  /** The member epoch in which the partition was given. A commit from that epoch on is good (KIP-1251). */
  readonly epoch: number;
}

/** By `partitionName`. */
export type Holdings = ReadonlyMap<string, Holding>;

/** Kafka's numbers for how far a member is from its target. */
export const Progress = { stable: 0, unrevoked: 1, unreleased: 2 } as const;

/** The epochs that a heartbeat gives in order to join, to leave, and to step out as a static member. */
export const Epoch = { join: 0, leave: -1, away: -2 } as const;

export interface CurrentAssignment {
  readonly epoch: number;
  readonly previousEpoch: number;
  readonly progress: number;
  readonly assigned: Holdings;
  /** Still the member's, until it reports them gone. */
  readonly revoking: Holdings;
}

export interface ConsumerMember {
  readonly id: string;
  metadata: ConsumerGroupMemberMetadataValue;
  target: Holdings;
  current: CurrentAssignment;
  readonly session: Deadline;
  readonly revocation: Deadline;
}

export const NOTHING: Holdings = new Map();

export interface WireTopic {
  readonly topicId: string;
  readonly partitions: readonly number[];
  readonly assignmentEpochs?: readonly number[] | null;
}

export function holdingsOf(holdings: readonly Holding[]): Holdings {
  return new Map(holdings.map((holding) => [partitionName(holding), holding]));
}

export function fromWire(topics: readonly WireTopic[]): Holdings {
  return holdingsOf(
    topics.flatMap(({ topicId, partitions, assignmentEpochs }) =>
      partitions.map((partition, index) => ({
        topic: topicId,
        partition,
        epoch: assignmentEpochs?.[index] ?? 0,
      })),
    ),
  );
}

export function toWire(holdings: Holdings): WireTopic[] {
  return byTopic(holdings.values()).map(([topicId, held]) => ({
    topicId,
    partitions: held.map(({ partition }) => partition),
    assignmentEpochs: held.map(({ epoch }) => epoch),
  }));
}

/** As a description of a group has them. A topic that has been deleted is left out. */
export function toNamedWire(holdings: Holdings, directory: TopicDirectory) {
  return {
    topicPartitions: toWire(holdings).flatMap((held) => {
      const topic = directory.byId(held.topicId);
      return topic ? { ...held, topicName: topic.name } : [];
    }),
  };
}

export function isSubset(part: Holdings, whole: Holdings): boolean {
  return [...part.keys()].every((name) => whole.has(name));
}

export function isSame(a: Holdings, b: Holdings): boolean {
  return a === b || (a.size === b.size && isSubset(a, b));
}
