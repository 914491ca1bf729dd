export * from '@x/admin';
export * from '@x/consumer';
export * from '@x/group-coordinator';
export * from '@x/net';
export * from '@x/producer';
// Not the rest of the protocol package, which serves those who speak the wire or implement a transport or a membership.
export {
  type Abortable,
  type AnyTopic,
  type BrokerMetadata,
  type Clock,
  type ClusterHealth,
  type ClusterMetadata,
  type Compression,
  type ConsumerRecord,
  type GroupIdentity,
  type Header,
  header,
  KafkaError,
  type KafkaErrorCode,
  type KafkaErrorDetails,
  type KafkaEvents,
  type Logger,
  type Membership,
  type OffsetStore,
  type OffsetStoreContext,
  type Outcome,
  type PartitionMetadata,
  type PartitionOffset,
  type Serde,
  type SerdeContext,
  type ShareMembership,
  type Subscribable,
  serde,
  type Timer,
  type Topic,
  type TopicMetadata,
  type TopicPartition,
  type TransactionSource,
  type Transport,
  topic,
} from '@x/protocol';
export * from '@x/share-consumer';
