import {
  DescribeCluster,
  ErrorCode,
  FindCoordinator,
  type FindCoordinatorRequest,
  Metadata,
  type MetadataRequestTopic,
  ZERO_UUID,
} from '@x/protocol/messages';
import { type Controller, NO_LEADER, type Topic } from '../cluster/controller.ts';
import type { ClusterState } from '../cluster/state.ts';
import { checkTopicName, isInternal, planTopic } from '../cluster/topic-rules.ts';
import { Refusal } from '../refusal.ts';
import { findTopic } from '../replication/replica-manager.ts';
import { route } from './route.ts';

const FIRST_WITH_KEY_LIST = 4;
const COORDINATOR_TYPES = ['group', 'transaction'] as const;
const BROKER_ENDPOINTS = 1;

function describeTopic(controller: Controller, { name, id, partitions }: Topic) {
  return {
    name,
    topicId: id,
    isInternal: isInternal(name),
    partitions: partitions.map(({ index, leader, leaderEpoch, replicas, isr }) => ({
      errorCode: leader === NO_LEADER ? ErrorCode.LEADER_NOT_AVAILABLE : ErrorCode.NONE,
      partitionIndex: index,
      leaderId: leader,
      leaderEpoch,
      replicaNodes: replicas,
      isrNodes: isr,
      offlineReplicas: replicas.filter((node) => !controller.isLive(node)),
    })),
  };
}

function autoCreate(cluster: ClusterState, name: string): Topic | Refusal {
  if (isInternal(name)) return cluster.internalTopic(name);
  const plan = planTopic(cluster.controller, { name });
  return plan instanceof Refusal ? plan : cluster.controller.createTopic(name, plan.assignment, plan.configs);
}

function lookUp(cluster: ClusterState, { name, topicId }: MetadataRequestTopic, create: boolean) {
  const ref = { name: name ?? '', topicId };
  const found = findTopic(cluster.controller, ref);
  if (!(found instanceof Refusal) || topicId !== ZERO_UUID) return found;
  return checkTopicName(ref.name) ?? (create ? autoCreate(cluster, ref.name) : found);
}

/** Any node takes administrative requests, as under KRaft. */
const controllerId = (controller: Controller) => controller.liveNodeIds[0];

const metadata = route(Metadata, {
  handle({ topics, allowAutoTopicCreation }, { node: { cluster }, version }) {
    const { controller, settings } = cluster;
    const all = topics === null || (version === 0 && topics.length === 0);
    return {
      brokers: cluster.liveNodes.map((node) => node.endpoint),
      clusterId: controller.clusterId,
      controllerId: controllerId(controller),
      topics: all
        ? controller.topics().map((topic) => describeTopic(controller, topic))
        : topics.map((asked) => {
            const topic = lookUp(cluster, asked, allowAutoTopicCreation && settings.autoCreateTopics);
            return topic instanceof Refusal
              ? { ...asked, errorCode: topic.errorCode }
              : describeTopic(controller, topic);
          }),
    };
  },
  refuse: ({ topics }, errorCode) => ({
    errorCode,
    topics: topics?.map((topic) => ({ ...topic, errorCode })),
  }),
});

const describeCluster = route(DescribeCluster, {
  handle({ endpointType, includeFencedBrokers }, { node: { cluster } }) {
    if (endpointType !== BROKER_ENDPOINTS) return { errorCode: ErrorCode.MISMATCHED_ENDPOINT_TYPE };
    const { controller } = cluster;
    return {
      clusterId: controller.clusterId,
      controllerId: controllerId(controller),
      brokers: (includeFencedBrokers ? cluster.nodes : cluster.liveNodes).map(({ id, endpoint }) => ({
        ...endpoint,
        brokerId: id,
        isFenced: !controller.isLive(id),
      })),
    };
  },
  refuse: (_, errorCode) => ({ errorCode }),
});

const noCoordinator = (errorCode: number) => ({
  errorCode,
  errorMessage: null,
  nodeId: -1,
  host: '',
  port: -1,
});

function answerKeys(
  request: FindCoordinatorRequest,
  version: number,
  find: (key: string) => ReturnType<typeof noCoordinator>,
) {
  return version < FIRST_WITH_KEY_LIST
    ? find(request.key)
    : { coordinators: request.coordinatorKeys.map((key) => ({ key, ...find(key) })) };
}

const findCoordinator = route(FindCoordinator, {
  // Version 6 adds the share coordinators, which only brokers look for.
  maxVersion: 5,
  handle: (request, { node: { cluster }, version }) =>
    answerKeys(request, version, (key) => {
      const coordinator = COORDINATOR_TYPES[request.keyType];
      if (!coordinator) return noCoordinator(ErrorCode.INVALID_REQUEST);
      const leader = cluster.node(cluster.coordinating({ coordinator, key }).state.leader);
      return leader
        ? { errorCode: ErrorCode.NONE, errorMessage: null, ...leader.endpoint }
        : noCoordinator(ErrorCode.COORDINATOR_NOT_AVAILABLE);
    }),
  refuse: (request, errorCode, { version }) => answerKeys(request, version, () => noCoordinator(errorCode)),
});

export const metadataRoutes = [metadata, describeCluster, findCoordinator];
