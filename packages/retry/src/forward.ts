import type { Producer, ProducerRecord } from '@x/producer';
import { serde } from '@x/protocol';
import { invalidOption, type Rule, rule } from '@x/shared';

/** Any producer will do, whatever its serdes: copies are written as raw bytes. */
export type AnyProducer = Pick<
  Producer<never, never>,
  'cluster' | 'acks' | 'transactionalId' | 'partitionsFor' | 'sendMany' | 'transaction'
>;

const RAW = { key: serde.bytes, value: serde.bytes };

export const PRODUCER_RULE: Rule = rule.required(rule.withMethods('a Producer', 'sendMany', 'partitionsFor'));

export function checkProducer(owner: string, { acks }: AnyProducer): void {
  if (acks === 0)
    throw invalidOption(
      owner,
      'a producer with "acks: 0" never learns whether a copy was written. Give it another.',
    );
}

/** A copy goes to the partition with the number of its original, so that no partitioner has to understand its key. */
export async function placeIn(producer: AnyProducer, topic: string, partition: number): Promise<number> {
  const { length } = await producer.partitionsFor(topic);
  return Math.max(0, partition) % length;
}

/** Resolves when all of the records have been acknowledged. */
export async function forward(producer: AnyProducer, records: readonly ProducerRecord[]): Promise<void> {
  if (producer.transactionalId === undefined) await producer.sendMany(records, RAW);
  else await producer.transaction((tx) => tx.sendMany(records, RAW));
}
