// The built-in assignors as plain functions, for groups that have no coordinator.
export { handoverRule } from './claims.ts';
export type { PartitionCounts, Plan, Subscriber } from './plan.ts';
export type { ReplicaRacks } from './racks.ts';
export { assignRange } from './range.ts';
export { assignRoundRobin } from './round-robin.ts';
export { assignSticky } from './sticky.ts';
