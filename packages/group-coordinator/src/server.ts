// The broker's half of the group protocols, as a state machine. The embedded cluster runs it.
export {
  type CoordinatorOptions,
  GroupCoordinator,
  type GroupView,
  type HeldReply,
  type RequestContext,
} from './server/coordinator.ts';
export type { CoordinatorBatch, CoordinatorRecord } from './server/journal.ts';
export { coordinatorPartition, OFFSETS_PARTITIONS, OFFSETS_TOPIC } from './server/placement.ts';
export { type GroupRoute, groupRoutes } from './server/routes.ts';
export type { CoordinatorConfig, TopicDirectory, TopicInfo } from './server/shard.ts';
export { type Timeout, TimingWheel } from './server/timing-wheel.ts';
