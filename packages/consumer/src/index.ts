export type {
  ErrorContext,
  HandlerContext,
  HandlerSignal,
  HandlingHealth,
  PollOptions,
  RateLimit,
  RecordStream,
  Recovery,
  RetryOptions,
} from '@x/protocol';
export { Consumer } from './consumer.ts';
export type { DelayedPartition } from './delivery/delayed-partitions.ts';
export type { PartitionLag } from './offsets/lag.ts';
export type {
  AssignedPartition,
  Batch,
  BatchHandler,
  BatchOf,
  ByTopic,
  ConsumerOptions,
  DeliveredRecord,
  Handler,
  Position,
  ReadyOptions,
  RecordOf,
  RewindOptions,
  RunBatchesOptions,
  RunOptions,
  SeekTarget,
} from './options.ts';
export type { ConsumerHealth, PartitionPosition } from './status.ts';
