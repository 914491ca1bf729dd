import type { Init } from '@x/protocol';
import type { Journal } from './journal.ts';
import type { OffsetTable } from './offsets/offset-table.ts';
import type { Purgatory } from './purgatory.ts';

export interface TopicInfo {
  readonly name: string;
  readonly id: string;
  /** How many there are. */
  readonly partitions: number;
}

/** The cluster's topics, as they are at the moment of the call. */
export interface TopicDirectory {
  byName(name: string): TopicInfo | undefined;
  byId(id: string): TopicInfo | undefined;
  all(): Iterable<TopicInfo>;
}

export interface CoordinatorConfig {
  /** How long the first rebalance of a classic group waits for more members, in ms. Default 0. */
  readonly initialRebalanceDelayMs: number;
  /** The shortest session that a classic member may ask for, in ms. Default 1. */
  readonly minSessionTimeoutMs: number;
  /** The longest session that a classic member may ask for, in ms. Default 1,800,000. */
  readonly maxSessionTimeoutMs: number;
  /** The session of a KIP-848 member, in ms. Default 45,000. */
  readonly consumerSessionTimeoutMs: number;
  /** How often KIP-848 members are told to beat, in ms. Default 500. */
  readonly consumerHeartbeatIntervalMs: number;
  /** The least time between two assignments of a KIP-848 group, in ms. Default 0. */
  readonly consumerAssignmentIntervalMs: number;
  /** The same three for share groups, with the same defaults. */
  readonly shareSessionTimeoutMs: number;
  readonly shareHeartbeatIntervalMs: number;
  readonly shareAssignmentIntervalMs: number;
}

/** A request that awaits its one answer. */
export interface Call<Response> {
  readonly version: number;
  readonly clientId: string;
  readonly clientHost: string;
  reply(response: Init<Response>): void;
}

/** Who claims the right to commit, and to what. */
export interface CommitClaim {
  readonly memberId: string;
  readonly instanceId: string | null;
  readonly generation: number;
  readonly transactional: boolean;
  readonly version: number;
  readonly partitions: readonly { readonly topic: TopicInfo; readonly partition: number }[];
}

/** What offsets and administration need of a group, whatever its protocol. Numbers are error codes. */
export interface Group {
  readonly id: string;
  readonly type: 'classic' | 'consumer' | 'share';
  readonly protocolType: string;
  /** A group that has been deleted is Dead, and is no longer kept. */
  readonly state: string;
  admitCommit(claim: CommitClaim): number;
  admitFetch(memberId: string | null, memberEpoch: number): number;
  /** Undefined when the members are not consumers, so that their subscriptions cannot be read. */
  subscribedTopics(): ReadonlySet<string> | undefined;
  topicsChanged(): void;
  /** Ends every wait, because the coordinator has moved. */
  stop(): void;
  /** Writes the tombstones of a group that is Empty. */
  erase(): void;
}

/** The state of one partition of `__consumer_offsets`, and what its groups share. */
export interface Shard {
  readonly config: CoordinatorConfig;
  readonly topics: TopicDirectory;
  readonly purgatory: Purgatory;
  readonly journal: Journal;
  readonly offsets: OffsetTable;
  readonly groups: Map<string, Group>;
  /** `config`, with what is set on the group. */
  configOf(groupId: string): CoordinatorConfig;
  shareGroupDeleted(groupId: string): void;
  wallTime(): number;
  /** Random text for a member id. */
  newId(): string;
}

/** A commit by somebody who does not claim to be a member. */
export function isAnonymous(claim: CommitClaim): boolean {
  return claim.generation < 0 && claim.memberId === '' && claim.instanceId === null;
}
