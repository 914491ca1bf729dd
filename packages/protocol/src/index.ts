export type { Compression } from './compression/index.ts';
export type { Api, Codec, Init } from './contracts/api.ts';
export type { FromConsumer, FromProducer, KafkaEvents } from './contracts/events.ts';
export type {
  GroupIdentity,
  JoinOptions,
  Member,
  Membership,
  MembershipListener,
  ShareMember,
  ShareMembership,
} from './contracts/membership.ts';
export type {
  BrokerMetadata,
  ClusterMetadata,
  LeaderHint,
  MetadataInterest,
  MetadataWatch,
  PartitionMetadata,
  TopicMetadata,
  TopicPartition,
} from './contracts/metadata.ts';
export type { OffsetStore, OffsetStoreContext, PartitionOffset } from './contracts/offset-store.ts';
export type {
  ErrorContext,
  HandlerContext,
  HandlerSignal,
  HandlingHealth,
  PollOptions,
  RateLimit,
  RecordStream,
  RetryOptions,
} from './contracts/reading.ts';
export type { ConsumerRecord, Header, Serde, SerdeContext } from './contracts/record.ts';
export type {
  RecordFailure,
  RecordHistory,
  Recoverer,
  Recovery,
  RecoveryContext,
  RestoredRecord,
} from './contracts/recovery.ts';
export type { Abortable, Clock, Logger, Timer } from './contracts/runtime.ts';
export type { NeededSerdes, RecordKinds, Resubscribable, Subscribable } from './contracts/subscribing.ts';
export type { Enlistment, TransactionSource } from './contracts/transaction-source.ts';
export type {
  Capabilities,
  ClusterHealth,
  CoordinatorTarget,
  Lane,
  Portable,
  Reply,
  RequestBody,
  Requester,
  RequestOptions,
  Target,
  Transport,
} from './contracts/transport.ts';
export type { KafkaErrorCode } from './errors/codes.ts';
export { ErrorCode } from './errors/generated/error-codes.ts';
export {
  isRetriable,
  KafkaError,
  type KafkaErrorDetails,
  messageOf,
  type Outcome,
} from './errors/kafka-error.ts';
export { header } from './header.ts';
export type { StandardSchema } from './json/schema.ts';
export { ConsumerProtocolAssignment } from './messages/generated/consumer-protocol-assignment.ts';
export { ConsumerProtocolSubscription } from './messages/generated/consumer-protocol-subscription.ts';
export { serde } from './serde.ts';
export { type AnyTopic, type Topic, topic } from './topic.ts';
