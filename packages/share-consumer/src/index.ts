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
export type { ShareRecord } from './fetching/acquired-record.ts';
export type { ShareConsumerHealth } from './health.ts';
export type { ShareConsumerOptions, ShareHandler, ShareRecordOf, ShareRunOptions } from './options.ts';
export { ShareConsumer } from './share-consumer.ts';
