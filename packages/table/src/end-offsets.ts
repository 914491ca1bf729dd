import { KafkaError, type Transport } from '@x/protocol';
import { brokerError, ErrorCode, ListOffsets } from '@x/protocol/messages';
import { groupBy, retry } from '@x/shared';

const TIMEOUT_MS = 30_000;
/** A topic that has just been created takes a moment to reach every broker. */
const MISSING_TOPIC_WAIT_MS = 2_000;
const LATEST = -1;
const CONSUMER_REPLICA_ID = -1;

/** By partition. */
export interface EndOffsets {
  /** The high watermarks: every write that has been acknowledged lies before them. */
  readonly written: readonly number[];
  /** The last stable offsets, which stay at the first record of a transaction that is open. */
  readonly readable: readonly number[];
}

/** Asks the leaders, after a refresh that finds any partitions that were added. */
export function endOffsets(cluster: Transport, topic: string, signal: AbortSignal): Promise<EndOffsets> {
  const what = `Finding the end of topic ${JSON.stringify(topic)}`;
  const giveUpOnTopicAt = cluster.clock.now() + MISSING_TOPIC_WAIT_MS;
  return retry(cluster, { timeoutMs: TIMEOUT_MS, what, signal }, async () => {
    const found = (await cluster.refreshMetadata({ topics: [topic] }, { signal })).topics.get(topic);
    if (!found?.partitions.length) {
      const code = found?.errorCode || ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
      if (code !== ErrorCode.UNKNOWN_TOPIC_OR_PARTITION || cluster.clock.now() < giveUpOnTopicAt)
        throw brokerError(code, { what, topic });
      const message = `Topic ${JSON.stringify(topic)} does not exist. Check the name, or create it.`;
      throw new KafkaError('UNKNOWN_TOPIC_OR_PARTITION', message, { topic });
    }

    const list = async (isolationLevel: number) => {
      const ends = found.partitions.map(() => -1);
      const requests = [...groupBy(found.partitions, ({ leader }) => leader)].map(async ([leader, led]) => {
        if (leader < 0) throw brokerError(ErrorCode.LEADER_NOT_AVAILABLE, { what, topic });
        const partitions = led.map(({ partition, leaderEpoch }) => ({
          partitionIndex: partition,
          currentLeaderEpoch: leaderEpoch,
          timestamp: LATEST,
        }));
        const topics = [{ name: topic, partitions }];
        const request = { replicaId: CONSUMER_REPLICA_ID, isolationLevel, timeoutMs: 20_000, topics };
        const { body, broker } = await cluster.send({ broker: leader }, ListOffsets, request, { signal });
        for (const { errorCode, partitionIndex, offset } of body.topics.flatMap((each) => each.partitions)) {
          if (errorCode !== ErrorCode.NONE) throw brokerError(errorCode, { what, broker, topic });
          ends[partitionIndex] = offset;
        }
      });
      await Promise.all(requests);
      if (ends.includes(-1)) throw brokerError(ErrorCode.OFFSET_NOT_AVAILABLE, { what, topic });
      return ends;
    };
    return { written: await list(0), readable: await list(1) };
  });
}
