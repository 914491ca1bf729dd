import {
  AlterConfigs,
  DescribeConfigs,
  ErrorCode,
  IncrementalAlterConfigs,
  type IncrementalAlterConfigsRequestAlterableConfig,
} from '@x/protocol/messages';
import {
  type ConfigDefinitions,
  type Configs,
  ConfigType,
  configValue,
  splitList,
} from '../cluster/config-definitions.ts';
import type { Node } from '../cluster/state.ts';
import { checkConfigs, TOPIC_CONFIGS } from '../cluster/topic-config.ts';
import { checkTopicName, defaultReplicationFactor } from '../cluster/topic-rules.ts';
import { Refusal } from '../refusal.ts';
import { findTopic } from '../replication/replica-manager.ts';
import { route } from './route.ts';

const ResourceType = { TOPIC: 2, BROKER: 4, GROUP: 32 } as const;
const Source = { TOPIC: 1, STATIC_BROKER: 4, DEFAULT: 5, GROUP: 8 } as const;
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

/** A topic or a group, as far as its configs go. */
interface Configurable {
  readonly definitions: ConfigDefinitions;
  readonly configs: Configs;
  /** The `configSource` of what is set on it. */
  readonly source: number;
  check(entries: Iterable<readonly [string, string | null]>): Configs | Refusal;
  save(configs: Configs): void;
}

function describeAll({ definitions, configs, source }: Omit<Configurable, 'check' | 'save'>) {
  return [...definitions].map(([name, { type }]) => ({
    name,
    value: configValue(definitions, configs, name),
    configSource: configs.has(name) ? source : Source.DEFAULT,
    configType: type,
    documentation: null,
  }));
}

export function describeTopicConfigs(configs: Configs) {
  return describeAll({ definitions: TOPIC_CONFIGS, configs, source: Source.TOPIC });
}

/** The options of `startBroker`, under Kafka's names. */
function describeNodeConfigs({ id, cluster: { settings, controller, groupConfigs } }: Node) {
  const deliveryLimit = groupConfigs.definitions.get('share.delivery.count.limit')?.fallback;
  const configs = [
    ['auto.create.topics.enable', settings.autoCreateTopics, ConfigType.BOOLEAN],
    ['default.replication.factor', defaultReplicationFactor(controller), ConfigType.INT],
    ['group.share.delivery.count.limit', deliveryLimit, ConfigType.INT],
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

function find({ cluster }: Node, { resourceType, resourceName: name }: Resource): Configurable | Refusal {
  const { controller, groupConfigs } = cluster;
  if (resourceType === ResourceType.GROUP) {
    if (name === '') return new Refusal(ErrorCode.INVALID_REQUEST, 'The group id is empty.');
    return {
      definitions: groupConfigs.definitions,
      configs: groupConfigs.get(name),
      source: Source.GROUP,
      check: (entries) => groupConfigs.check(entries),
      save: (configs) => groupConfigs.set(name, configs),
    };
  }
  if (resourceType !== ResourceType.TOPIC) {
    return new Refusal(
      ErrorCode.INVALID_REQUEST,
      'The embedded broker has this only for the configs of topics and groups.',
    );
  }
  const topic = checkTopicName(name) ?? findTopic(controller, { name });
  if (topic instanceof Refusal) return topic;
  return {
    definitions: TOPIC_CONFIGS,
    configs: topic.configs,
    source: Source.TOPIC,
    check: checkConfigs,
    save: (configs) => controller.configure(topic, configs),
  };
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
  const found = find(node, resource);
  return found instanceof Refusal ? found : describeAll(found);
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

function applyOperations(
  { definitions, configs: current, check }: Configurable,
  operations: IncrementalAlterConfigsRequestAlterableConfig[],
) {
  const configs = new Map<string, string | null>(current);
  for (const { name, configOperation, value } of operations) {
    if (configOperation === Operation.SET) configs.set(name, value);
    else if (configOperation === Operation.DELETE) configs.delete(name);
    else if (configOperation !== Operation.APPEND && configOperation !== Operation.SUBTRACT) {
      return new Refusal(ErrorCode.INVALID_REQUEST, `Unknown operation ${configOperation} on ${name}.`);
    } else if (definitions.get(name)?.type !== ConfigType.LIST) {
      return new Refusal(ErrorCode.INVALID_CONFIG, `${name} is not a list.`);
    } else {
      const items = new Set(splitList(configValue(definitions, current, name)));
      for (const item of splitList(value ?? '')) {
        if (configOperation === Operation.APPEND) items.add(item);
        else items.delete(item);
      }
      configs.set(name, [...items].join(','));
    }
  }
  return check(configs);
}

function alter<Asked extends Resource>(
  { resources, validateOnly }: { resources: Asked[]; validateOnly: boolean },
  node: Node,
  change: (resource: Asked, current: Configurable) => Configs | Refusal,
) {
  const responses = resources.map((resource) => {
    const found = find(node, resource);
    if (found instanceof Refusal) return resultFor(resource, found);
    const configs = change(resource, found);
    if (configs instanceof Refusal) return resultFor(resource, configs);
    if (!validateOnly) found.save(configs);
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
    alter(request, node, ({ configs }, { check }) =>
      check(configs.map(({ name, value }) => [name, value] as const)),
    ),
  refuse: ({ resources }, errorCode) => ({ responses: refuseEach(resources, errorCode) }),
});

export const configRoutes = [describeConfigs, incrementalAlterConfigs, alterConfigs];
