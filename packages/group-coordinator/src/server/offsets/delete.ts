import type { Init } from '@x/protocol';
import {
  ErrorCode,
  type OffsetCommitKey,
  type OffsetDeleteRequest,
  type OffsetDeleteResponse,
} from '@x/protocol/messages';
import { Records } from '../journal.ts';
import type { Shard } from '../shard.ts';
import { exists } from './commit.ts';

export function deleteOffsets(shard: Shard, request: OffsetDeleteRequest): Init<OffsetDeleteResponse> {
  if (request.groupId === '') return { errorCode: ErrorCode.INVALID_GROUP_ID };
  const group = shard.groups.get(request.groupId);
  if (!group || group.type === 'share') return { errorCode: ErrorCode.GROUP_ID_NOT_FOUND };
  const subscribed = group.subscribedTopics();
  if (!subscribed) return { errorCode: ErrorCode.NON_EMPTY_GROUP };

  const remove = (topic: string, partition: number) => {
    if (!exists(shard.topics.byName(topic), partition)) return ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
    if (subscribed.has(topic)) return ErrorCode.GROUP_SUBSCRIBED_TO_TOPIC;
    eraseOffset(shard, { group: group.id, topic, partition });
    return ErrorCode.NONE;
  };
  return {
    topics: request.topics.map(({ name, partitions }) => ({
      name,
      partitions: partitions.map(({ partitionIndex }) => ({
        partitionIndex,
        errorCode: remove(name, partitionIndex),
      })),
    })),
  };
}

export function eraseOffset(shard: Shard, key: OffsetCommitKey): void {
  if (shard.offsets.delete(key)) shard.journal.append(Records.offset.encode(key, null));
}

/** A topic that is made again under the same name must not inherit the old one's offsets. */
export function eraseOffsetsOfDeletedTopics(shard: Shard): void {
  for (const key of shard.offsets.groupIds().flatMap((groupId) => shard.offsets.keys(groupId))) {
    if (shard.topics.byName(key.topic)?.id !== shard.offsets.topicId(key)) eraseOffset(shard, key);
  }
}
