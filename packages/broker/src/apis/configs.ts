import {
  AlterConfigs,
  DescribeConfigs,
  ErrorCode,
  IncrementalAlterConfigs,
  type IncrementalAlterConfigsRequestAlterableConfig,
} from '@x/protocol/messages';
import { type Configs, ConfigType, configValue, splitList } from '../cluster/config-definitions.ts';
import type { Controller, Topic } from '../cluster/controller.ts';
import type { Node } from '../cluster/state.ts';
import { checkConfigs, TOPIC_CONFIGS } from '../cluster/topic-config.ts';
import { checkTopicName, defaultReplicationFactor } from '../cluster/topic-rules.ts';
import { Refusal } from '../refusal.ts';
import { findTopic } from '../replication/replica-manager.ts';
import { route } from './route.ts';

const ResourceType = { TOPIC: 2, BROKER: 4 } as const;
const Source = { TOPIC: 1, STATIC_BROKER: 4, DEFAULT: 5 } as const;
const Operation = { SET: 0, DELETE: 1, APPEND: 2, SUBTRACT: 3 } as const;

interface Resource {
  readonly resourceType: number;
  readonly resourceName: string;
}

const resultFor = ({ resourceType, resourceName }: Resource, outcome = new Refusal(ErrorCode.NONE)) => ({
  resourceType,
  resourceName,
  ...outcome,
});

const refuseEach = (resources: readonly Resource[], errorCode: number) =>
  resources.map((resource) => resultFor(resource, new Refusal(errorCode)));

export function describeTopicConfigs(configs: Configs) {
  return [...TOPIC_CONFIGS].map(([name, { type }]) => ({
    name,
    value: configValue(TOPIC_CONFIGS, configs, name),
    configSource: configs.has(name) ? Source.TOPIC : Source.DEFAULT,
    configType: type,
    documentation: null,
  }));
}

/** The options of `startBroker`, under Kafka's names. */
function describeNodeConfigs({ id, cluster: { settings, controller } }: Node) {
  const configs = [
    ['auto.create.topics.enable', settings.autoCreateTopics, ConfigType.BOOLEAN],
    ['default.replication.factor', defaultReplicationFactor(controller), ConfigType.INT],
    ['log.retention.bytes', settings.retentionBytes, ConfigType.LONG],
    ['node.id', id, ConfigType.INT],
    ['num.partitions', 1, ConfigType.INT],
    ['replica.lag.time.max.ms', settings.replicaLagMs, ConfigType.LONG],
    ['socket.request.max.bytes', settings.maxRequestBytes, ConfigType.INT],
  ] as const;
  return configs.map(([name, value, configType]) => ({
    name,
    value: String(value),
    readOnly: true,
    configSource: Source.STATIC_BROKER,
    configType,
    documentation: null,
  }));
}

function topicOf(controller: Controller, { resourceType, resourceName: name }: Resource): Topic | Refusal {
  if (resourceType === ResourceType.TOPIC) return checkTopicName(name) ?? findTopic(controller, { name });
  return new Refusal(
    ErrorCode.INVALID_REQUEST,
    'The embedded broker has this only for the configs of topics.',
  );
}

function describe(node: Node, resource: Resource) {
  if (resource.resourceType === ResourceType.BROKER) {
    if (resource.resourceName === '') return [];
    if (resource.resourceName === String(node.id)) return describeNodeConfigs(node);
    return new Refusal(
      ErrorCode.INVALID_REQUEST,
      `This is node ${node.id}; ask each node for its own configs.`,
    );
  }
  const topic = topicOf(node.cluster.controller, resource);
  return topic instanceof Refusal ? topic : describeTopicConfigs(topic.configs);
}

const describeConfigs = route(DescribeConfigs, {
  handle: ({ resources }, { node }) => ({
    results: resources.map((resource) => {
      const configs = describe(node, resource);
      if (configs instanceof Refusal) return resultFor(resource, configs);
      const keys = resource.configurationKeys;
      return {
        ...resultFor(resource),
        configs: configs.filter(({ name }) => !keys?.length || keys.includes(name)),
      };
    }),
  }),
  refuse: ({ resources }, errorCode) => ({ results: refuseEach(resources, errorCode) }),
});

function applyOperations(current: Configs, operations: IncrementalAlterConfigsRequestAlterableConfig[]) {
  const configs = new Map<string, string | null>(current);
  for (const { name, configOperation, value } of operations) {
    if (configOperation === Operation.SET) configs.set(name, value);
    else if (configOperation === Operation.DELETE) configs.delete(name);
    else if (configOperation !== Operation.APPEND && configOperation !== Operation.SUBTRACT) {
      return new Refusal(ErrorCode.INVALID_REQUEST, `Unknown operation ${configOperation} on ${name}.`);
    } else if (TOPIC_CONFIGS.get(name)?.type !== ConfigType.LIST) {
      return new Refusal(ErrorCode.INVALID_CONFIG, `${name} is not a list.`);
    } else {
      const items = new Set(splitList(configValue(TOPIC_CONFIGS, current, name)));
      for (const item of splitList(value ?? '')) {
        if (configOperation === Operation.APPEND) items.add(item);
        else items.delete(item);
      }
      configs.set(name, [...items].join(','));
    }
  }
  return checkConfigs(configs);
}

function alter<Asked extends Resource>(
  { resources, validateOnly }: { resources: Asked[]; validateOnly: boolean },
  { cluster: { controller } }: Node,
  change: (resource: Asked, current: Configs) => Configs | Refusal,
) {
  const responses = resources.map((resource) => {
    const topic = topicOf(controller, resource);
    if (topic instanceof Refusal) return resultFor(resource, topic);
    const configs = change(resource, topic.configs);
    if (configs instanceof Refusal) return resultFor(resource, configs);
    if (!validateOnly) controller.configure(topic, configs);
    return resultFor(resource);
  });
  return { responses };
}

const incrementalAlterConfigs = route(IncrementalAlterConfigs, {
  handle: (request, { node }) =>
    alter(request, node, ({ configs }, current) => applyOperations(current, configs)),
  refuse: ({ resources }, errorCode) => ({ responses: refuseEach(resources, errorCode) }),
});

const alterConfigs = route(AlterConfigs, {
  handle: (request, { node }) =>
    alter(request, node, ({ configs }) =>
      checkConfigs(configs.map(({ name, value }) => [name, value] as const)),
    ),
  refuse: ({ resources }, errorCode) => ({ responses: refuseEach(resources, errorCode) }),
});

export const configRoutes = [describeConfigs, incrementalAlterConfigs, alterConfigs];
