export type { ProducerHealth } from './health.ts';
export { murmur2, type Partitioner, type PartitionerContext } from './input/partitioners.ts';
export type { SendManyError } from './input/send-many-progress.ts';
export type { ProducerOptions } from './options.ts';
export { Producer } from './producer.ts';
export type {
  Bytes,
  PartitionResult,
  ProducerHeaders,
  ProducerRecord,
  SendManyResult,
  SendResult,
  Serializer,
  Serializers,
  TypedRecord,
} from './records.ts';
export type { TransactionOptions } from './transactions/runner.ts';
export type { Transaction } from './transactions/transaction.ts';
