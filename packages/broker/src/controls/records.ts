import { type ConsumerRecord, KafkaError, messageOf } from '@x/protocol';
import { openBatchSync } from '@x/protocol/records';
import type { Topic } from '../cluster/controller.ts';
import type { ClusterState } from '../cluster/state.ts';
import { authorityOf, type TopicWithSerdes } from './topics.ts';

/** What a read-committed consumer gets from the start of a topic, one partition after another. */
export function committedRecords(cluster: ClusterState, topic: Topic): ConsumerRecord[] {
  const records: ConsumerRecord[] = [];
  for (const state of topic.partitions) {
    const { log } = authorityOf(cluster, topic, state);
    for (const batch of log.dataBatches(log.startOffset, log.lastStableOffset)) {
      // Keys and values are views, so the caller gets a copy that it may change.
      const cursor = openBatchSync({ ...batch, bytes: Buffer.from(batch.bytes) });
      cursor.skipTo(log.startOffset);
      for (const record of cursor) records.push(record);
    }
  }
  return records;
}

export async function deserialize(serdes: TopicWithSerdes, records: readonly ConsumerRecord[]) {
  const decoded: ConsumerRecord<unknown, unknown>[] = [];
  for (const record of records) {
    const { topic, partition, offset, headers } = record;
    const copy: ConsumerRecord<unknown, unknown> = { ...record };
    for (const field of ['key', 'value'] as const) {
      const [serde, bytes] = [serdes[field], record[field]];
      try {
        if (bytes && serde?.deserialize)
          copy[field] = await serde.deserialize(bytes, { topic, field, headers });
      } catch (cause) {
        const message = `records: the ${field} at offset ${offset} of ${topic}-${partition} cannot be read: ${messageOf(cause)}`;
        throw new KafkaError('DESERIALIZATION_FAILED', message, { cause, topic, partition, offset });
      }
    }
    decoded.push(copy);
  }
  return decoded;
}
