import { KafkaError, type Serde } from '@x/protocol';
import { invalidOption, rule } from '@x/shared';
import type { PartitionState, Topic } from '../cluster/controller.ts';
import type { ClusterState } from '../cluster/state.ts';
import type { Replica } from '../replication/replica.ts';

/** A topic's name, or an object that has it. */
export type TopicName = string | { readonly name: string };

/** A topic that carries its serdes. */
export interface TopicWithSerdes {
  readonly name: string;
  readonly key?: Partial<Serde<unknown, unknown>> | undefined;
  readonly value?: Partial<Serde<unknown, unknown>> | undefined;
}

export function describeTopic(caller: string, topic: TopicName): TopicWithSerdes {
  const described = typeof topic === 'string' ? { name: topic } : topic;
  if (rule.string.accepts(described?.name)) return described;
  throw invalidOption(caller, "give a topic's name, or a topic that has a `name`.");
}

export function existingTopic({ controller }: ClusterState, caller: string, name: string): Topic {
  const topic = controller.topic(name);
  if (topic) return topic;
  const known = controller.topics().map((each) => each.name);
  throw new KafkaError(
    'UNKNOWN_TOPIC_OR_PARTITION',
    `${caller}: the embedded broker has no topic ${JSON.stringify(name)}. It has [${known.slice(0, 20).join(', ')}].`,
    { topic: name },
  );
}

export function leaderOf(cluster: ClusterState, topic: Topic, state: PartitionState): Replica | undefined {
  const node = cluster.node(state.leader);
  return node?.running ? node.replicas.get(topic, state.index) : undefined;
}

/** The leader's replica or, while there is no leader, the one that will lead when its node is back. */
export function authorityOf(cluster: ClusterState, topic: Topic, state: PartitionState): Replica {
  const node = cluster.node(state.leader) ?? cluster.node(state.isr[0] as number);
  return node?.replicas.get(topic, state.index) as Replica;
}
