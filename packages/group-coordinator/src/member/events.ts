import type {
  Api,
  BrokerMetadata,
  Init,
  KafkaError,
  RequestBody,
  RequestOptions,
  TopicPartition,
} from '@x/protocol';
import type {
  ConsumerGroupHeartbeatRequest,
  ConsumerGroupHeartbeatResponse,
  DescribeGroupsResponse,
  HeartbeatRequest,
} from '@x/protocol/messages';
import type { Assignor, GroupMember, MemberAssignment, ReceivedAssignment } from '../assignment/assignor.ts';
import type { PartitionCounts } from '../assignment/plan.ts';

/** Topics by name. One that does not exist has no partitions; one whose state is unknown is absent. */
export type TopicView = ReadonlyMap<
  string,
  { readonly id: string | null; readonly partitions: number; readonly placement?: Placement | undefined }
>;

/** For each partition, the racks of its replicas as one string. It is undefined while a replica's broker is away. */
export type Placement = readonly (string | undefined)[];

/** What happens to a member. An answer names the `id` of its action, and is ignored when it comes too late. */
export type MemberEvent =
  /** Starts the member, and is due again at its `deadline`. */
  | { readonly type: 'tick' }
  | { readonly type: 'subscribe'; readonly topics: readonly string[] }
  | { readonly type: 'topics'; readonly topics: TopicView }
  | { readonly type: 'reply'; readonly id: number; readonly body: unknown; readonly broker?: BrokerMetadata }
  | { readonly type: 'no-reply'; readonly id: number; readonly error: KafkaError }
  /** The listener has finished with the last `assign` or `revoke`. */
  | { readonly type: 'done' }
  /** User data, in the order of the assignors. */
  | { readonly type: 'described'; readonly id: number; readonly userData: readonly (Uint8Array | null)[] }
  | {
      readonly type: 'led';
      /** The topics as the assignor saw them, if it goes by racks. */
      readonly seen?: TopicView | undefined;
      readonly id: number;
      /** What the assignor was given. */
      readonly partitions: PartitionCounts;
      readonly assignments: ReadonlyMap<string, MemberAssignment>;
    }
  /** There is no body if the coordinator does not describe groups. */
  | {
      readonly type: 'group-described';
      readonly id: number;
      readonly body: DescribeGroupsResponse | undefined;
    }
  /** Asks for a heartbeat now, as when the coordinator has refused the member's identity in a commit. */
  | { readonly type: 'doubt' }
  /** The heartbeat thread has sent a heartbeat for the member. */
  | { readonly type: 'thread-heartbeat'; readonly reply?: EpochReply | undefined }
  | { readonly type: 'suspend' | 'resume' }
  | { readonly type: 'leave'; readonly forGood?: boolean | undefined }
  | { readonly type: 'fail'; readonly error: Error };

export interface Request {
  readonly api: Api<unknown, unknown>;
  /** A function of the version, where versions differ in their fields. */
  readonly body: RequestBody<object>;
  readonly options: RequestOptions;
}

export type RequestForReply = (reply: unknown) => Request | undefined;

/** What a member wants done, in order. */
export type MemberAction =
  /** To the coordinator. Answer with `reply` or `no-reply`. */
  | ({ readonly type: 'send'; readonly id: number } & Request)
  /** To the coordinator, ahead of any later `send`. Needs no answer. */
  | ({ readonly type: 'leaveGroup' } & Request)
  /** Wait briefly for the reply to the latest `send`, drop its socket, and send what `requestFor` gives as a `leaveGroup`. */
  | { readonly type: 'leaveGroupOnReply'; readonly requestFor: RequestForReply }
  /** Describe the group over another socket. Answer with `group-described`, unless the coordinator is out of reach. */
  | { readonly type: 'describeGroup'; readonly id: number; readonly timeoutMs: number }
  /** Drop the socket, on which a request is stuck. */
  | { readonly type: 'disconnect' }
  | { readonly type: 'forget-coordinator' }
  /** Send `topics` events for these from now on. */
  | { readonly type: 'watch'; readonly topics: readonly string[] }
  | { readonly type: 'refresh' }
  /** Ask the assignors for their user data. Answer with `described`. */
  | {
      readonly type: 'describe';
      readonly id: number;
      readonly assignors: readonly Assignor[];
      readonly topics: readonly string[];
    }
  /** Run the assignor on fresh metadata for `topics`. Answer with `led`. */
  | {
      readonly type: 'lead';
      readonly id: number;
      readonly assignor: Assignor;
      readonly members: readonly GroupMember[];
      readonly topics: readonly string[];
    }
  | { readonly type: 'synced'; readonly assignor: Assignor; readonly assignment: ReceivedAssignment }
  /** Call the listener. Answer with `done`. */
  | { readonly type: 'assign' | 'revoke'; readonly partitions: readonly TopicPartition[] }
  | { readonly type: 'lose'; readonly partitions: readonly TopicPartition[]; readonly reason: string }
  | { readonly type: 'rebalance'; readonly reason: string }
  | { readonly type: 'warn'; readonly message: string }
  | { readonly type: 'fail'; readonly error: Error };

/** The reply to a consumer or share group's heartbeat: the two have the same fields. */
export type EpochReply = ConsumerGroupHeartbeatResponse;

/** A heartbeat that another thread can repeat for the member without changing what it owns. */
export type SpareHeartbeat = { readonly intervalMs: number } & (
  | {
      readonly protocol: 'classic';
      readonly request: HeartbeatRequest;
      /** A JoinGroup is unanswered, so the group may be one generation further. */
      readonly joining: boolean;
    }
  | {
      readonly protocol: 'consumer' | 'share';
      readonly request: Init<ConsumerGroupHeartbeatRequest> & {
        readonly memberId: string;
        readonly memberEpoch: number;
      };
    }
);
