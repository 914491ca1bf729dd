import { KafkaError, type TopicPartition } from '@x/protocol';
import { WriteTxnMarkers } from '@x/protocol/messages';
import { partitionName, type Rules, rule } from '@x/shared';
import { CALL_RULES, type Call, type CallOptions } from '../core/call.ts';
import { checkFields, OFFSET, PARTITION_RULES } from '../core/checks.ts';
import { perform } from '../core/operation.ts';
import { aboutPartitions, comparePartitions, unnest } from '../core/partitions.ts';
import { type Settled, succeeded, unwrap } from '../core/results.ts';
import { toLeader } from '../core/routes.ts';
import { expand, listTopics } from '../topics/describe.ts';
import { askCoordinators, nestIndexes, type OpenTransaction, openTransactions } from './open-transactions.ts';

/** Kafka's default `transaction.max.timeout.ms`. No transaction that a coordinator knows stays open for longer. */
const MAX_TRANSACTION_MS = 900_000;

/** An open transaction that no coordinator will end. */
export interface HangingTransaction extends OpenTransaction {}

export interface HangingOptions extends CallOptions {
  /** A transaction with a later record than this many ms ago is taken to be alive. Default: 900,000. */
  olderThanMs?: number | undefined;
}

export interface ListHangingOptions extends HangingOptions {
  /** Default: all topics, internal ones included. */
  topics?: readonly string[] | undefined;
}

/** Names a transaction in one partition. */
export interface TransactionStart extends TopicPartition {
  startOffset: number;
}

export const HANGING_RULES: Rules<HangingOptions> = {
  ...CALL_RULES,
  olderThanMs: rule.integer(0, Number.MAX_SAFE_INTEGER),
};
export const LIST_HANGING_RULES: Rules<ListHangingOptions> = {
  ...HANGING_RULES,
  topics: rule.listOf(rule.string),
};

const nameOf = (start: TransactionStart) => `${partitionName(start)}@${start.startOffset}`;

export async function listHangingTransactions(
  call: Call,
  options: ListHangingOptions,
): Promise<HangingTransaction[]> {
  const topics = options.topics ?? (await listTopics(call, { includeInternal: true }));
  const partitions = unwrap(
    await expand(
      call,
      [...new Set(topics)].map((topic) => ({ topic })),
    ),
  );
  const open = unwrap(await openTransactions(call, partitions)).flat();
  const { hanging } = await judge(call, open, options);
  return hanging.sort((a, b) => comparePartitions(a, b) || a.startOffset - b.startOffset);
}

/** Each is looked at again first, since an abort marker in one partition of a live transaction would tear it in two. */
export async function abortHangingTransactions(
  call: Call,
  starts: readonly TransactionStart[],
  options: HangingOptions,
): Promise<(TransactionStart & { aborted: boolean })[]> {
  checkFields(call, starts, { ...PARTITION_RULES, startOffset: rule.required(OFFSET) });
  const wanted = new Set(starts.map(nameOf));
  const byPartition = await openTransactions(call, starts);
  const open = byPartition
    .filter(succeeded)
    .flat()
    .filter((each) => wanted.has(nameOf(each)));
  const { hanging, alive } = await judge(call, open, options);
  const written = await writeAbortMarkers(call, hanging);
  const outcomes = new Map<string, unknown>([
    ...hanging.map((each, index) => [nameOf(each), written[index]] as const),
    ...alive.map((each) => [nameOf(each), notHanging(each)] as const),
  ]);
  return unwrap(
    starts.map(({ topic, partition, startOffset }, index) => {
      const start = { topic, partition, startOffset };
      const outcome = outcomes.get(nameOf(start));
      const failure = [byPartition[index], outcome].find((each) => each instanceof KafkaError);
      return failure ?? { ...start, aborted: outcome !== undefined };
    }),
  );
}

/** Sorts open transactions into those that nobody will end and those that may yet end. One that has ended is in neither. */
async function judge(
  call: Call,
  open: OpenTransaction[],
  { olderThanMs = MAX_TRANSACTION_MS }: HangingOptions,
) {
  // A coordinator hides the ids that this user may not describe. Their transactions are told by their age alone.
  const latest = call.transport.clock.wallTime() - olderThanMs;
  const isOld = ({ lastTimestamp }: OpenTransaction) => lastTimestamp <= latest;
  const isTracked = await askCoordinators(call, open.filter(isOld));
  const isSuspect = (each: OpenTransaction) => isOld(each) && !isTracked(each);
  const suspects = new Map(open.filter(isSuspect).map((each) => [nameOf(each), each]));
  // One that ended between the two questions was open at its leader and unknown to its coordinator.
  const partitions = new Map([...suspects.values()].map((each) => [partitionName(each), each]));
  const again = unwrap(await openTransactions(call, [...partitions.values()])).flat();
  return {
    hanging: again.filter((each) => suspects.has(nameOf(each))),
    alive: open.filter((each) => !isSuspect(each)),
  };
}

function writeAbortMarkers(call: Call, hanging: OpenTransaction[]): Promise<Settled<TopicPartition>[]> {
  return perform(call, hanging, {
    route: toLeader,
    changes: true,
    ...aboutPartitions('Aborting a transaction in'),
    async send(items, ask) {
      // A reply names a marker by its producer alone, so each goes in a request of its own.
      const replies = items.map(({ producerId, producerEpoch, coordinatorEpoch, ...place }) => {
        const marker = { producerId, producerEpoch, transactionResult: false, topics: nestIndexes([place]) };
        return ask(WriteTxnMarkers, {
          markers: [{ ...marker, coordinatorEpoch: Math.max(coordinatorEpoch, 0) }],
        });
      });
      const markers = (await Promise.all(replies)).flatMap((reply) => reply.markers);
      return markers.flatMap(({ topics }) => unnest(topics, () => ({})));
    },
  });
}

function notHanging({ topic, partition, startOffset }: OpenTransaction): KafkaError {
  const message = `The transaction at offset ${startOffset} of ${partitionName({ topic, partition })} is not hanging: its coordinator will end it, or it is younger than olderThanMs. Wait for it to commit or time out.`;
  return new KafkaError('INVALID_TXN_STATE', message, { topic, partition });
}
