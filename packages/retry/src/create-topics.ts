import { Admin, type NewTopic } from '@x/admin';
import { ErrorCode, isRetriable, KafkaError, messageOf, type Transport } from '@x/protocol';

/** A retry topic keeps its records for their delay, and then for as long as Kafka does by default. */
const USUAL_RETENTION_MS = 7 * 24 * 3_600_000;
/** A copy must fit where its record did, and be as safe there. */
const COPIED_CONFIGS = ['max.message.bytes', 'min.insync.replicas'];

/** A dead-letter or retry topic. */
export interface Destination {
  readonly name: string;
  /** The topic whose records it takes. */
  readonly source: string;
  /** Set for a retry topic. */
  readonly delayMs?: number;
}

/** `from` is where the records are read, and `to` where their copies are written. */
export interface Clusters {
  readonly from: Transport;
  readonly to: Transport;
}

/** Creates those of the topics that are missing, each after the pattern of its source. */
export async function createMissing(
  clusters: Clusters,
  destinations: readonly Destination[],
  signal: AbortSignal | undefined,
): Promise<void> {
  const { topics } = await clusters.to.refreshMetadata(
    { topics: destinations.map(({ name }) => name) },
    { signal },
  );
  const missing = new Map<string, Destination>();
  for (const destination of destinations) {
    const { errorCode, partitions = [] } = topics.get(destination.name) ?? {};
    if (errorCode === ErrorCode.TOPIC_AUTHORIZATION_FAILED) throw notAllowed(destination);
    if (partitions.length === 0) missing.set(destination.name, destination);
  }
  if (missing.size === 0) return;

  const newTopics = await planTopics(clusters, [...missing.values()], signal);
  const admin = new Admin({ cluster: clusters.to });
  try {
    await admin.createTopics(newTopics, { ifNotExists: true, signal });
  } catch (error) {
    throw isRetriable(error) ? error : notCreated([...missing.keys()], error);
  } finally {
    await admin.close();
  }
}

export async function listTopics(cluster: Transport, signal: AbortSignal | undefined): Promise<string[]> {
  const admin = new Admin({ cluster });
  return admin.listTopics({ signal }).finally(() => admin.close());
}

async function planTopics(
  { from, to }: Clusters,
  missing: readonly Destination[],
  signal: AbortSignal | undefined,
): Promise<NewTopic[]> {
  const sources = [...new Set(missing.map(({ source }) => source))];
  const [{ topics }, configs] = await Promise.all([
    from.refreshMetadata({ topics: sources }, { signal }),
    configsOf(from, sources, signal),
  ]);
  return missing.map(({ name, source, delayMs }) => {
    const partitions = topics.get(source)?.partitions ?? [];
    // A reassignment raises the number of a partition's replicas for a while, so take the least.
    const replicas = partitions.reduce((least, each) => Math.min(least, each.replicas.length), Infinity);
    const isSameCluster = from.metadata().clusterId === to.metadata().clusterId;
    const { 'min.insync.replicas': _, ...portable } = configs.get(source) ?? {};
    return {
      name,
      partitions: partitions.length || undefined,
      replicationFactor: isSameCluster && partitions.length > 0 ? replicas : undefined,
      configs: {
        ...(isSameCluster ? configs.get(source) : portable),
        // Compaction would keep only the last failure of each key.
        'cleanup.policy': 'delete',
        ...(delayMs !== undefined && { 'retention.ms': delayMs + USUAL_RETENTION_MS }),
      },
    };
  });
}

/** The configs that are set on the topics themselves. None, if this client may not describe them. */
async function configsOf(cluster: Transport, topics: readonly string[], signal: AbortSignal | undefined) {
  const admin = new Admin({ cluster });
  const queries = topics.map((name) => ({ type: 'topic' as const, name, keys: COPIED_CONFIGS }));
  const described = await admin
    .describeConfigs(queries, { signal })
    .catch((error: unknown) => (isRetriable(error) ? Promise.reject(error) : []))
    .finally(() => admin.close());
  const entries = described.map(({ name, configs }) => {
    const own = Object.entries(configs).flatMap(([key, { source, value }]) =>
      source === 'topic' && value !== null ? [[key, value] as const] : [],
    );
    return [name, Object.fromEntries(own)] as const;
  });
  return new Map(entries);
}

function notAllowed({ name, source }: Destination): KafkaError {
  return new KafkaError(
    'RECOVERY_FAILED',
    `Failed records of topic "${source}" go to topic "${name}", which this client is not allowed to use. Create that ` +
      'topic and grant access to it, or name another.',
    { topic: name },
  );
}

function notCreated(names: readonly string[], cause: unknown): KafkaError {
  const listed = names
    .slice(0, 5)
    .map((name) => `"${name}"`)
    .join(', ');
  return new KafkaError(
    'RECOVERY_FAILED',
    `Failed records need topics that do not exist and could not be created: ${listed}` +
      `${names.length > 5 ? ` and ${names.length - 5} more` : ''}. Create them, or allow this client to. ${messageOf(cause)}`,
    { topic: names[0], cause },
  );
}
