import type { Admin as NativeAdmin, NewTopic } from '@x/admin';
import { checkList, checkName, invalid, misuse, toSetting } from '../client/checks.ts';
import { nest, toPartitionMetadata } from '../client/helpers.ts';
import { toKafkaJS } from '../client/translate.ts';
import {
  KafkaJSAggregateError,
  KafkaJSAlterPartitionReassignmentsError,
  KafkaJSCreateTopicError,
} from '../errors.ts';
import type { Admin, ITopicConfig } from '../types/admin.ts';
import { toConfigValues } from './configs.ts';
import { failuresOf } from './failures.ts';

const BROKER_DEFAULT = -1;

export function topicMethods(native: () => NativeAdmin, usualMs: () => number) {
  /** In KafkaJS `timeout` bounds only the broker's part of one attempt, so it may lengthen a call but never cuts one short. */
  const deadline = (timeout: number | undefined) => ({
    timeoutMs: Math.max(toSetting(timeout, 1), usualMs()),
  });
  const listTopics = () => native().listTopics({ includeInternal: true });
  return {
    listTopics,

    async describeCluster() {
      const { brokers, controllerId, clusterId } = await native().describeCluster();
      return {
        brokers: brokers.map(({ id, host, port }) => ({ nodeId: id, host, port })),
        controller: controllerId < 0 ? null : controllerId,
        clusterId: clusterId as string,
      };
    },

    async fetchTopicMetadata({ topics } = { topics: [] }) {
      checkList('topics', topics ?? []);
      for (const topic of topics ?? []) checkName('topic', topic);
      const described = topics?.length
        ? await native().describeTopics([...new Set(topics)])
        : await describeAll(native(), await listTopics());
      return {
        topics: described.map(({ name, partitions }) => ({
          name,
          partitions: toPartitionMetadata(partitions),
        })),
      };
    },

    async createTopics({ topics, validateOnly, timeout }) {
      checkTopicList('topics', topics);
      try {
        await native().createTopics(topics.map(toNewTopic), {
          validateOnly: Boolean(validateOnly),
          ...deadline(timeout),
        });
        return true;
      } catch (error) {
        const failures = failuresOf(error, topics);
        if (failures.every(([, { code }]) => code === 'TOPIC_ALREADY_EXISTS')) return false;
        const errors = failures.map(
          ([{ topic }, reason]) => new KafkaJSCreateTopicError(toKafkaJS(reason), topic),
        );
        throw new KafkaJSAggregateError((error as Error).message, errors);
      }
    },

    async createPartitions({ topicPartitions, validateOnly, timeout }) {
      checkList('topicPartitions', topicPartitions, { mayBeEmpty: false });
      checkTopicList('topicPartitions', topicPartitions);
      const topics = topicPartitions.map(({ topic, count, assignments }) => ({
        name: topic,
        partitions: Number(count),
        assignments: assignments?.length ? assignments : undefined,
      }));
      await native().createPartitions(topics, { validateOnly: Boolean(validateOnly), ...deadline(timeout) });
      return true;
    },

    async deleteTopics({ topics, timeout }) {
      checkList('topics', topics);
      await native().deleteTopics([...new Set(topics)], deadline(timeout));
    },

    async alterPartitionReassignments({ topics, timeout }) {
      checkTopicList('topics', topics);
      const moves = topics.flatMap(({ topic, partitionAssignment }) => {
        checkList('partitionAssignment', partitionAssignment);
        return partitionAssignment.map(({ partition, replicas }) => ({ topic, partition, replicas }));
      });
      try {
        await native().reassignPartitions(moves, deadline(timeout));
      } catch (error) {
        const errors = failuresOf(error, moves).map(
          ([{ topic, partition }, reason]) =>
            new KafkaJSAlterPartitionReassignmentsError(toKafkaJS(reason), topic, partition),
        );
        throw new KafkaJSAggregateError((error as Error).message, errors);
      }
    },

    async listPartitionReassignments({ topics, timeout } = {}) {
      if (topics) checkTopicList('topics', topics);
      for (const { partitions } of topics ?? []) checkList('partitions', partitions);
      const moves = (await native().listReassignments(deadline(timeout))).filter(
        (move) =>
          topics?.some(
            ({ topic, partitions }) => topic === move.topic && partitions.includes(move.partition),
          ) ?? true,
      );
      const nested = nest(moves, ({ partition, replicas, adding, removing }) => ({
        partition,
        partitionIndex: partition,
        replicas: [...replicas],
        addingReplicas: adding,
        removingReplicas: removing,
      }));
      return { topics: nested.map((each) => ({ name: each.topic, ...each })) };
    },
  } satisfies Partial<Admin>;
}

/** Leaves out a topic that has been deleted since it was listed. */
async function describeAll(admin: NativeAdmin, names: string[]): ReturnType<NativeAdmin['describeTopics']> {
  try {
    return await admin.describeTopics(names);
  } catch (error) {
    const gone = failuresOf(error, names).flatMap(([name, { code }]) =>
      code === 'UNKNOWN_TOPIC_OR_PARTITION' ? name : [],
    );
    if (gone.length === 0) throw error;
    return describeAll(
      admin,
      names.filter((name) => !gone.includes(name)),
    );
  }
}

function checkTopicList(what: string, list: readonly { topic: string }[]): void {
  checkList(what, list);
  for (const each of list) checkName('topic', each?.topic);
  if (new Set(list.map(({ topic }) => topic)).size < list.length)
    throw misuse(`Invalid ${what}: a topic is named twice.`);
}

function toNewTopic({
  topic,
  numPartitions,
  replicationFactor,
  replicaAssignment,
  configEntries,
}: ITopicConfig): NewTopic {
  const configs = toConfigValues(configEntries ?? []);
  if (replicaAssignment?.length) {
    const sorted = replicaAssignment.toSorted((a, b) => a.partition - b.partition);
    if (sorted.some(({ partition }, index) => partition !== index))
      throw invalid('replicaAssignment', replicaAssignment, 'a list of the partitions from 0 up, each once');
    return { name: topic, configs, assignments: sorted.map(({ replicas }) => replicas) };
  }
  const count = (given: number | undefined) =>
    Number(given ?? BROKER_DEFAULT) === BROKER_DEFAULT ? undefined : Number(given);
  return {
    name: topic,
    configs,
    partitions: count(numPartitions),
    replicationFactor: count(replicationFactor),
  };
}
