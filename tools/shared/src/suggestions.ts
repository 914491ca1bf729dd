import { closest, distance } from 'fastest-levenshtein';

/** For each of our options, what KafkaJS, Java and librdkafka call it. The first that the callee takes is suggested. */
const OTHER_NAMES: Readonly<Record<string, string>> = {
  brokers: 'bootstrap.servers metadata.broker.list bootstrapBrokers',
  tls: 'ssl security.protocol ssl.ca.location ssl.truststore.location ssl.keystore.location',
  sasl: 'sasl.mechanism sasl.mechanisms sasl.jaas.config sasl.username sasl.password',
  token: 'oauthBearerProvider oauthbearer_token_refresh_cb',
  tokenEndpoint: 'sasl.oauthbearer.token.endpoint.url',
  authenticate: 'authenticationProvider',
  logger: 'logLevel logCreator debug',
  dial: 'socketFactory',
  connectTimeoutMs: 'connectionTimeout authenticationTimeout socket.connection.setup.timeout.ms',
  requestTimeoutMs: 'requestTimeout enforceRequestTimeout socket.timeout.ms',
  idleTimeoutMs: 'connections.max.idle.ms',
  metadataMaxAgeMs: 'metadataMaxAge topic.metadata.refresh.interval.ms',
  maxResponseBytes: 'receive.message.max.bytes',
  autoCreateTopics: 'allowAutoTopicCreation allow.auto.create.topics',

  acks: 'request.required.acks',
  idempotent: 'enable.idempotence',
  partitioner: 'createPartitioner partitioner.class',
  compression: 'compression.type compression.codec',
  lingerMs: 'queue.buffering.max.ms',
  batchBytes: 'batch.size',
  bufferBytes: 'buffer.memory queue.buffering.max.kbytes queue.buffering.max.messages',
  maxRequestBytes: 'max.request.size message.max.bytes',
  deliveryTimeoutMs: 'retry retries message.send.max.retries message.timeout.ms timeout',
  missingTopicWaitMs: 'topic.metadata.propagation.max.ms',
  key: 'key.serializer key.deserializer',
  value: 'value.serializer value.deserializer',

  startFrom: 'fromBeginning auto.offset.reset',
  stopAt: 'enable.partition.eof',
  isolation: 'readUncommitted isolation.level',
  checkCrc: 'check.crcs',
  autoCommit: 'enable.auto.commit',
  autoCommitIntervalMs: 'autoCommitThreshold',
  maxProcessingMs: 'rebalanceTimeout max.poll.interval.ms',
  onAssign: 'rebalance_cb',
  rack: 'rackId client.rack',
  prefetchBytes: 'maxBytes fetch.max.bytes queued.max.messages.kbytes',
  partitionFetchBytes: 'maxBytesPerPartition max.partition.fetch.bytes fetch.message.max.bytes',
  fetchMinBytes: 'minBytes',
  fetchMaxWaitMs: 'maxWaitTimeInMs fetch.wait.max.ms',
  concurrency: 'partitionsConsumedConcurrently',
  maxRecords: 'max.poll.records',

  id: 'groupId',
  protocol: 'group.protocol',
  assignors: 'partitionAssigners partition.assignment.strategy',
  serverAssignor: 'group.remote.assignor',
  instanceId: 'group.instance.id',
  sessionTimeoutMs: 'sessionTimeout',
  heartbeatIntervalMs: 'heartbeatInterval',

  timeoutMs: 'retry retries timeout default.api.timeout.ms',
  name: 'topic',
  partitions: 'numPartitions count',
  assignments: 'replicaAssignment replicasAssignments',
  configs: 'configEntries config',
};

/** Options that other clients take on each producer or consumer, and that here belong to an object which it is given. */
const OWNERS = [
  {
    option: 'cluster',
    advice: (name: string) => `It belongs to the Cluster: pass \`cluster: new Cluster({ ${name} })\`.`,
    names:
      'brokers clientId tls sasl logger dial connectTimeoutMs requestTimeoutMs idleTimeoutMs metadataMaxAgeMs maxResponseBytes autoCreateTopics',
  },
  {
    option: 'group',
    advice: (name: string) =>
      `It belongs to the group that you pass as "group", where it is called "${name}".`,
    names: 'id protocol assignors serverAssignor instanceId sessionTimeoutMs heartbeatIntervalMs',
  },
];

/** Makes `linger.ms` and `lingerMs` the same. */
const plain = (name: string) => name.replace(/[._-]/g, '').toLowerCase();

/** A sentence about the option that `unknown` may mean, or nothing when none of `known` is likely. */
export function suggest(unknown: string, known: readonly string[]): string | undefined {
  const given = plain(unknown);
  const isMeant = (name: string) =>
    plain(name) === given || OTHER_NAMES[name]?.split(' ').some((other) => plain(other) === given);
  const own = known.find(isMeant);
  if (own) return `Did you mean "${own}"?`;
  for (const { option, advice, names } of OWNERS) {
    const name = known.includes(option) && names.split(' ').find(isMeant);
    if (name) return advice(name);
  }
  if (known.length === 0) return undefined;
  const nearest = closest(given, known.map(plain));
  const isSlip = distance(given, nearest) <= Math.min(Math.floor(given.length / 3), 2);
  return isSlip ? `Did you mean "${known.find((name) => plain(name) === nearest)}"?` : undefined;
}
