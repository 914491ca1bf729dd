// What partitions and coordinators each know of the transactions that are open (KIP-664).
import type { TopicPartition } from '@x/protocol';
import { DescribeProducers, DescribeTransactions, ErrorCode, ListTransactions } from '@x/protocol/messages';
import { byTopic, partitionName } from '@x/shared';
import type { Call } from '../core/call.ts';
import { type Answer, OK, perform } from '../core/operation.ts';
import { aboutPartitions, unnest } from '../core/partitions.ts';
import { type Settled, unwrap } from '../core/results.ts';
import { toBroker, toLeader } from '../core/routes.ts';
import { describeCluster } from '../topics/describe.ts';

const requires = { feature: 'finding hanging transactions', kafka: '3.0' };

/** One partition's part of a transaction that has no marker there yet. */
export interface OpenTransaction extends TopicPartition {
  /** The offset of its first record. Read-committed consumers get no further. */
  startOffset: number;
  producerId: bigint;
  producerEpoch: number;
  /** That of the coordinator which last ended one of the producer's transactions here, or -1. */
  coordinatorEpoch: number;
  /** The timestamp of its last record, in ms since the Unix epoch. */
  lastTimestamp: number;
}

/** For each partition, the transactions that its leader holds open. */
export async function openTransactions(
  call: Call,
  partitions: readonly TopicPartition[],
): Promise<Settled<OpenTransaction[]>[]> {
  return perform(call, partitions, {
    route: toLeader,
    ...aboutPartitions('Describing the producers of'),
    async send(items, ask) {
      const reply = await ask(DescribeProducers, { topics: nestIndexes(items) }, { requires });
      return unnest(reply.topics, ({ activeProducers }) => ({ activeProducers })).map(
        ([key, verdict, { activeProducers, ...place }]): Answer<OpenTransaction[]> => [
          key,
          verdict,
          activeProducers
            .filter(({ currentTxnStartOffset }) => currentTxnStartOffset >= 0)
            .map(({ currentTxnStartOffset: startOffset, lastSequence: _, ...producer }) => ({
              ...place,
              startOffset,
              ...producer,
            })),
        ],
      );
    },
  });
}

export function nestIndexes(
  items: readonly TopicPartition[],
): { name: string; partitionIndexes: number[] }[] {
  return byTopic(items).map(([name, partitions]) => ({
    name,
    partitionIndexes: partitions.map(({ partition }) => partition),
  }));
}

/** Gives the test of whether a coordinator will still end a transaction, for those in `open`. */
export async function askCoordinators(
  call: Call,
  open: readonly OpenTransaction[],
): Promise<(transaction: OpenTransaction) => boolean> {
  const ids =
    open.length > 0
      ? await transactionalIdsOf(call, [...new Set(open.map(({ producerId }) => producerId))])
      : [];
  const results = await perform(call, ids, {
    route: async () => (key) => ({ coordinator: 'transaction', key }),
    key: (id) => id,
    subject: (id) => ({ what: `Describing transaction "${id}"` }),
    async send(transactionalIds, ask) {
      const { transactionStates } = await ask(DescribeTransactions, { transactionalIds }, { requires });
      return transactionStates.map((state): Answer<string[]> => {
        // The partitions of an ongoing transaction, or those of an ending one that have yet to get their marker.
        const tracked = state.topics.flatMap(({ topic, partitions }) =>
          partitions.map((partition) => partitionName({ topic, partition })),
        );
        const verdict = state.errorCode === ErrorCode.TRANSACTIONAL_ID_NOT_FOUND ? OK : state;
        return [state.transactionalId, verdict, tracked.map((name) => `${state.producerId} ${name}`)];
      });
    },
  });
  const tracked = new Set(unwrap(results).flat());
  return (transaction) => tracked.has(`${transaction.producerId} ${partitionName(transaction)}`);
}

async function transactionalIdsOf(call: Call, producerIdFilters: bigint[]): Promise<string[]> {
  const brokers = (await describeCluster(call)).brokers.map(({ id }) => id);
  const results = await perform(call, brokers, {
    route: toBroker((id: number) => id),
    key: String,
    subject: (id) => ({ what: `Listing the transactions of broker ${id}` }),
    async send([id], ask): Promise<Answer<string[]>[]> {
      const { transactionStates } = await ask(ListTransactions, { producerIdFilters }, { requires });
      return [[String(id), OK, transactionStates.map(({ transactionalId }) => transactionalId)]];
    },
  });
  return [...new Set(unwrap(results).flat())];
}
