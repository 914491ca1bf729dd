import { OFFSETS_TOPIC } from '@x/group-coordinator/server';
import { ErrorCode, isTopicName } from '@x/protocol/messages';
import { Refusal } from '../refusal.ts';
import type { Configs } from './config-definitions.ts';
import type { Controller } from './controller.ts';
import { checkConfigs } from './topic-config.ts';

export const TRANSACTIONS_TOPIC = '__transaction_state';
/** What Kafka's controller takes in one operation. */
export const MAX_PARTITIONS = 10_000;
const DEFAULT_REPLICATION_FACTOR = 3;

type Assignment = readonly (readonly number[])[];

/** A topic as somebody asks for it. -1 stands for the default, as on the wire. */
export interface TopicWish {
  readonly name: string;
  readonly partitions?: number | undefined;
  readonly replicationFactor?: number | undefined;
  readonly assignment?: Assignment | undefined;
  readonly configs?: Iterable<readonly [string, string | null]> | undefined;
}

export interface TopicPlan {
  readonly assignment: Assignment;
  readonly configs: Configs;
}

export function isInternal(name: string): boolean {
  return name === OFFSETS_TOPIC || name === TRANSACTIONS_TOPIC;
}

export function defaultReplicationFactor(controller: Controller): number {
  return Math.min(DEFAULT_REPLICATION_FACTOR, controller.nodeIds.length);
}

export function checkTopicName(name: string): Refusal | undefined {
  if (isTopicName(name)) return undefined;
  return new Refusal(
    ErrorCode.INVALID_TOPIC_EXCEPTION,
    `The topic name ${JSON.stringify(name)} is invalid: use 1 to 249 ASCII letters, digits, '.', '_' and '-'.`,
  );
}

function checkNameIsFree(controller: Controller, name: string): Refusal | undefined {
  if (controller.topic(name)) {
    return new Refusal(ErrorCode.TOPIC_ALREADY_EXISTS, `Topic '${name}' already exists.`);
  }
  if (isInternal(name)) {
    return new Refusal(ErrorCode.INVALID_REQUEST, `The broker creates the internal topic ${name} itself.`);
  }
  if (!/[._]/.test(name)) return undefined;
  const unified = name.replaceAll('.', '_');
  const rival = controller.topics().find((topic) => topic.name.replaceAll('.', '_') === unified);
  return (
    rival &&
    new Refusal(
      ErrorCode.INVALID_TOPIC_EXCEPTION,
      `Topic '${name}' collides with existing topic: ${rival.name}`,
    )
  );
}

export function checkPartitionCount(count: number): Refusal | undefined {
  if (count < 1) return new Refusal(ErrorCode.INVALID_PARTITIONS, 'A topic needs at least 1 partition.');
  if (count <= MAX_PARTITIONS) return undefined;
  return new Refusal(ErrorCode.POLICY_VIOLATION, `A topic has at most ${MAX_PARTITIONS} partitions.`);
}

export function checkAssignment(
  controller: Controller,
  assignment: Assignment,
  replicationFactor: number,
): Refusal | undefined {
  const wrong = assignment.find(
    (replicas) =>
      replicas.length !== replicationFactor ||
      new Set(replicas).size !== replicas.length ||
      !replicas.every((id) => controller.nodeIds.includes(id)) ||
      !replicas.some((id) => controller.isLive(id)),
  );
  return (
    wrong &&
    new Refusal(
      ErrorCode.INVALID_REPLICA_ASSIGNMENT,
      `The replicas [${wrong}] must be ${replicationFactor} of the nodes [${controller.nodeIds}], one of them running.`,
    )
  );
}

function assign(controller: Controller, wish: TopicWish): Assignment | Refusal {
  const { assignment, partitions = -1, replicationFactor = -1 } = wish;
  if (assignment) {
    if (partitions !== -1 || replicationFactor !== -1) {
      return new Refusal(ErrorCode.INVALID_REQUEST, 'Give either an assignment or counts, not both.');
    }
    return (
      checkPartitionCount(assignment.length) ??
      checkAssignment(controller, assignment, assignment[0]?.length ?? 0) ??
      assignment
    );
  }
  const count = partitions === -1 ? 1 : partitions;
  const factor = replicationFactor === -1 ? defaultReplicationFactor(controller) : replicationFactor;
  if (factor < 1 || factor > controller.nodeIds.length) {
    return new Refusal(
      ErrorCode.INVALID_REPLICATION_FACTOR,
      `The replication factor ${factor} must be from 1 to the number of nodes, ${controller.nodeIds.length}.`,
    );
  }
  return checkPartitionCount(count) ?? controller.place(count, factor);
}

/** Checks a wish as Kafka's controller does, without creating anything. */
export function planTopic(controller: Controller, wish: TopicWish): TopicPlan | Refusal {
  const configs =
    checkTopicName(wish.name) ?? checkNameIsFree(controller, wish.name) ?? checkConfigs(wish.configs ?? []);
  if (configs instanceof Refusal) return configs;
  const assignment = assign(controller, wish);
  return assignment instanceof Refusal ? assignment : { assignment, configs };
}
