import type { ErrorCode } from './generated/error-codes.ts';

/** Every `code` that a `KafkaError` can have: Kafka's name for a broker's error, or one of the client's own. */
export type KafkaErrorCode = keyof typeof ErrorCode | ClientErrorCode;

// To add a code, give it a line here and a row in docs/errors.md.
type ClientErrorCode =
  // Any call
  | 'ABORTED'
  | 'CLOSED'
  | 'INVALID_OPTION'
  | 'INVALID_STATE'
  | 'TIMED_OUT'
  // Connecting
  | 'CLUSTER_UNREACHABLE'
  | 'CONNECTION_FAILED'
  | 'CONNECTION_LOST'
  | 'CREDENTIALS_PROVIDER_FAILED'
  | 'INVALID_FRAME'
  | 'KERBEROS_FAILED'
  | 'MALFORMED_MESSAGE'
  | 'TLS_FAILED'
  | 'TOKEN_PROVIDER_FAILED'
  | 'TOO_MANY_REQUESTS'
  // Producing
  | 'BUFFER_FULL'
  | 'COMPRESSION_UNAVAILABLE'
  | 'DELIVERY_TIMED_OUT'
  | 'PARTITIONER_FAILED'
  | 'SEND_FAILED'
  | 'SERIALIZATION_FAILED'
  | 'SOURCE_FAILED'
  // Transactions
  | 'COMMIT_OUTCOME_UNKNOWN'
  | 'NESTED_TRANSACTION'
  | 'NOT_TRANSACTIONAL'
  | 'OUTSIDE_TRANSACTION'
  | 'PARTITION_REVOKED'
  | 'TRANSACTION_ABORTED'
  | 'TRANSACTION_TIMED_OUT'
  // Consuming
  | 'ASSIGNOR_FAILED'
  | 'COMMIT_FAILED'
  | 'CORRUPT_BATCH'
  | 'DECOMPRESSION_LIMIT'
  | 'DESERIALIZATION_FAILED'
  | 'HANDLER_FAILED'
  | 'HOOK_FAILED'
  | 'LOG_TRUNCATED'
  | 'OFFSET_STORE_FAILED'
  | 'OFFSET_TOO_LARGE'
  | 'PARTITION_LOST'
  | 'PARTITION_NOT_ASSIGNED'
  | 'RECOVERY_FAILED'
  // Share groups
  | 'ACKNOWLEDGEMENT_FAILED'
  | 'DELIVERY_LIMIT_REACHED'
  | 'LOCK_EXPIRED'
  | 'MAX_PROCESSING_EXCEEDED'
  // Schema registries and tables
  | 'INVALID_SCHEMA'
  | 'LIBRARY_MISSING'
  | 'SCHEMA_NOT_FOUND'
  | 'SCHEMA_REFUSED'
  | 'SCHEMA_REGISTRY_UNAUTHORIZED'
  | 'SCHEMA_REGISTRY_UNAVAILABLE'
  | 'TABLE_FULL'
  // Administration
  | 'MULTIPLE_ERRORS'
  | 'NOT_PROPAGATED'
  | 'NO_OFFSET'
  // ZooKeeper
  | 'MALFORMED_ZNODE'
  | 'OFFSETS_EXIST'
  | 'ZOOKEEPER_CONNECTION_LOSS'
  | 'ZOOKEEPER_ERROR'
  | 'ZOOKEEPER_NO_BROKERS'
  | 'ZOOKEEPER_NO_CLUSTER'
  | 'ZOOKEEPER_SESSION_EXPIRED'
  | 'ZOOKEEPER_UNREACHABLE'
  // The embedded broker
  | 'LISTEN_FAILED';
