import type { TopicPartition } from '@x/protocol';
import { DescribeLogDirs, type DescribeLogDirsResponse, ErrorCode } from '@x/protocol/messages';
import type { Rules } from '@x/shared';
import { CALL_RULES, type Call, type CallOptions } from '../core/call.ts';
import { BROKER_IDS } from '../core/checks.ts';
import { type Answer, OK, perform, Refusal } from '../core/operation.ts';
import { comparePartitions } from '../core/partitions.ts';
import { unwrap } from '../core/results.ts';
import { toBroker } from '../core/routes.ts';
import { describeCluster } from './describe.ts';

export interface DescribeLogDirsOptions extends CallOptions {
  /** Broker ids. Default: all running brokers. */
  brokers?: readonly number[] | undefined;
}

export interface LogDirReplica extends TopicPartition {
  sizeBytes: number;
  /** How far it is behind the partition's high watermark or, if it is `future`, behind the replica that it replaces. */
  offsetLag: number;
  /** Whether it is a copy that is being moved here from another directory of the broker. */
  future: boolean;
}

export interface LogDirDescription {
  broker: number;
  path: string;
  /** False when its disk has failed. It then lists no replicas. */
  online: boolean;
  /** Of the volume that it is on. Null before Kafka 3.3, and when it is not online. */
  totalBytes: number | null;
  usableBytes: number | null;
  replicas: LogDirReplica[];
}

export const DESCRIBE_LOG_DIRS_RULES: Rules<DescribeLogDirsOptions> = { ...CALL_RULES, brokers: BROKER_IDS };

export async function describeLogDirs(
  call: Call,
  { brokers }: DescribeLogDirsOptions,
): Promise<LogDirDescription[]> {
  const ids = brokers ?? (await describeCluster(call)).brokers.map(({ id }) => id);
  const results = await perform(call, ids, {
    route: toBroker((id: number) => id),
    key: String,
    subject: (id) => ({ what: `Describing the log directories of broker ${id}` }),
    async send([id = -1], ask): Promise<Answer<LogDirDescription[]>[]> {
      const reply = await ask(DescribeLogDirs, { topics: null });
      // Every broker has a directory. Before Kafka 3.2, listing none is how it refuses.
      if (reply.results.length === 0)
        throw new Refusal({ errorCode: ErrorCode.CLUSTER_AUTHORIZATION_FAILED });
      return [[String(id), OK, reply.results.map((result) => toDescription(id, result))]];
    },
  });
  return unwrap(results).flat();
}

function toDescription(
  broker: number,
  result: DescribeLogDirsResponse['results'][number],
): LogDirDescription {
  const replicas = result.topics.flatMap(({ name, partitions }) =>
    partitions.map((replica) => ({
      topic: name,
      partition: replica.partitionIndex,
      sizeBytes: replica.partitionSize,
      offsetLag: replica.offsetLag,
      future: replica.isFutureKey,
    })),
  );
  const known = (bytes: number) => (bytes < 0 ? null : bytes);
  return {
    broker,
    path: result.logDir,
    online: result.errorCode === ErrorCode.NONE,
    totalBytes: known(result.totalBytes),
    usableBytes: known(result.usableBytes),
    replicas: replicas.sort(comparePartitions),
  };
}
