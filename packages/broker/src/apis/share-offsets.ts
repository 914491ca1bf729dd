import {
  AlterShareGroupOffsets,
  DeleteShareGroupOffsets,
  DescribeShareGroupOffsets,
  type DescribeShareGroupOffsetsRequestGroup,
  ErrorCode,
} from '@x/protocol/messages';
import { groupBy } from '@x/shared';
import type { Node } from '../cluster/state.ts';
import type { OffsetsPartition } from '../coordinators/offsets-partition.ts';
import { Refusal } from '../refusal.ts';
import { route } from './route.ts';

function coordinatorOf(node: Node, groupId: string): OffsetsPartition | Refusal {
  if (groupId === '') return new Refusal(ErrorCode.INVALID_GROUP_ID);
  const { topic, state } = node.cluster.coordinating({ coordinator: 'group', key: groupId });
  const replica = node.replicas.get(topic, state.index);
  return replica?.isLeader ? node.groups.of(replica) : new Refusal(ErrorCode.NOT_COORDINATOR);
}

/** Offsets change only in a share group that has no members. */
function checkIdle(node: Node, groupId: string, create: boolean): Refusal | undefined {
  const coordinator = coordinatorOf(node, groupId);
  if (coordinator instanceof Refusal) return coordinator;
  if (create) coordinator.createShareGroup(groupId);
  const group = coordinator.view(groupId);
  if (group?.type !== 'share')
    return new Refusal(ErrorCode.GROUP_ID_NOT_FOUND, `There is no share group ${groupId}.`);
  return group.isEmpty ? undefined : new Refusal(ErrorCode.NON_EMPTY_GROUP);
}

function describeGroup(node: Node, { groupId, topics }: DescribeShareGroupOffsetsRequestGroup) {
  const { cluster } = node;
  const coordinator = coordinatorOf(node, groupId);
  if (coordinator instanceof Refusal) return { groupId, ...coordinator };
  const asked =
    topics ??
    [...groupBy(cluster.shares.partitionsOf(groupId), ({ topic }) => topic.name)].map(
      ([topicName, placed]) => ({
        topicName,
        partitions: placed.map(({ state }) => state.index),
      }),
    );
  const describeTopic = ({ topicName, partitions }: (typeof asked)[number]) => {
    const topic = cluster.controller.topic(topicName);
    const describePartition = (partitionIndex: number) => {
      const state = topic?.partitions[partitionIndex];
      const progress = state && cluster.shares.get(groupId, state);
      if (!topic || !progress) return { partitionIndex, startOffset: -1, lag: -1 };
      const log = cluster.node(state.leader)?.replicas.get(topic, partitionIndex)?.log;
      const lag = log ? progress.lag(log.highWatermark) : -1;
      return { partitionIndex, startOffset: progress.startOffset, leaderEpoch: state.leaderEpoch, lag };
    };
    return { topicName, topicId: topic?.id, partitions: partitions.map(describePartition) };
  };
  return { groupId, topics: asked.map(describeTopic) };
}

const describeOffsets = route(DescribeShareGroupOffsets, {
  handle: ({ groups }, { node }) => ({ groups: groups.map((group) => describeGroup(node, group)) }),
  refuse: ({ groups }, errorCode) => ({ groups: groups.map(({ groupId }) => ({ groupId, errorCode })) }),
});

const alterOffsets = route(AlterShareGroupOffsets, {
  handle({ groupId, topics }, { node }) {
    const { controller, shares } = node.cluster;
    const refusal = checkIdle(node, groupId, true);
    if (refusal) return refusal;
    const responses = topics.map(({ topicName, partitions }) => {
      const topic = controller.topic(topicName);
      const alter = ({ partitionIndex, startOffset }: (typeof partitions)[number]) => {
        const state = topic?.partitions[partitionIndex];
        if (!topic || !state) return { partitionIndex, errorCode: ErrorCode.UNKNOWN_TOPIC_OR_PARTITION };
        shares.reset(groupId, { topic, state }, startOffset);
        return { partitionIndex };
      };
      return { topicName, topicId: topic?.id, partitions: partitions.map(alter) };
    });
    return { responses };
  },
  refuse: (_, errorCode) => ({ errorCode }),
});

const deleteOffsets = route(DeleteShareGroupOffsets, {
  handle({ groupId, topics }, { node }) {
    const { controller, shares } = node.cluster;
    const refusal = checkIdle(node, groupId, false);
    if (refusal) return refusal;
    const responses = topics.map(({ topicName }) => {
      const topic = controller.topic(topicName);
      if (!topic || !shares.partitionsOf(groupId).some((placed) => placed.topic === topic)) {
        return {
          topicName,
          ...new Refusal(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION, 'The group has no offsets for it.'),
        };
      }
      shares.delete(groupId, topic);
      return { topicName, topicId: topic.id };
    });
    return { responses };
  },
  refuse: (_, errorCode) => ({ errorCode }),
});

export const shareOffsetRoutes = [describeOffsets, alterOffsets, deleteOffsets];
