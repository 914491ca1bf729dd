import { KafkaError, messageOf, type TopicPartition } from '@x/protocol';
import {
  DescribeGroups,
  ErrorCode,
  errorName,
  Heartbeat,
  type HeartbeatRequest,
  JoinGroup,
  type JoinGroupResponse,
  LeaveGroup,
  SyncGroup,
  type SyncGroupResponse,
} from '@x/protocol/messages';
import type { Assignor, GroupMember } from '../assignment/assignor.ts';
import { decodeAssignment, decodeMember, encodeSubscription } from '../assignment/consumer-protocol.ts';
import { assignorFailed, type Distribution, distribute } from '../assignment/distribute.ts';
import { STATES, type State } from './classic-states.ts';
import type { Request, RequestForReply, SpareHeartbeat } from './events.ts';
import { type HeldRequest, hasLapsed, isListed, mayBeHeld } from './held-request.ts';
import { inherit, type Leadership, reasonToRebalance } from './leadership.ts';
import { type MachineSettings, MemberMachine, NEVER, type ProtocolEvent } from './machine.ts';

const PROTOCOL_TYPE = 'consumer';
const STATIC_MEMBERSHIP = {
  minVersion: 5,
  requires: { feature: 'instanceId (static membership)', kafka: '2.3' },
};

export interface ClassicSettings extends MachineSettings {
  readonly assignors: readonly Assignor[];
  readonly heartbeatIntervalMs: number;
}

/** The result of a JoinGroup. */
interface Round {
  readonly assignor: Assignor;
  readonly leaderId: string;
  /** Empty for a follower. */
  readonly members: readonly GroupMember[];
  /** A static member's first round. The coordinator lets it back in with no rebalance, whatever it subscribes to. */
  readonly returning: boolean;
}

/** A member under the classic protocol: join, assign when leading, sync, heartbeat. */
export class ClassicMachine extends MemberMachine<State> {
  readonly #assignors: readonly Assignor[];
  readonly #heartbeatIntervalMs: number;
  #round: Round | undefined;
  #target: readonly TopicPartition[] = [];
  /** Why the member must join again once it is free to. */
  #rejoin: string | undefined = 'The member is starting.';
  /** Whether a JoinGroup got no reply. The group may then be in a generation that we have not heard of. */
  #joinUnanswered = false;
  /** The `describe` or `lead` action whose answer is awaited. */
  #task = 0;
  #leadership: Leadership | undefined;
  #lastHold: HeldRequest | undefined;

  constructor(settings: ClassicSettings) {
    super(settings, STATES, 'preparing');
    this.#assignors = settings.assignors;
    this.#heartbeatIntervalMs = settings.heartbeatIntervalMs;
  }

  spareHeartbeat(): SpareHeartbeat | undefined {
    if (this.generation < 0) return undefined;
    const request = this.#heartbeatRequest();
    return {
      protocol: 'classic',
      request,
      joining: this.#joinUnanswered,
      intervalMs: this.#heartbeatIntervalMs,
    };
  }

  protected advance(): void {
    if (this.#hold && this.now >= this.#hold.checkAt) this.#check(this.#hold);
    if (this.phase === 'revoking' && !this.owned.busy) this.#reconcile();
    if (this.phase === 'assigning' && !this.owned.busy) this.enter(this.#rejoin ? 'preparing' : 'stable');
    if (this.phase === 'stable' && this.#leadership)
      this.#rejoin ??= reasonToRebalance(this.#leadership, this.view, this.now);
    if (this.phase === 'stable' && this.#rejoin) this.enter('preparing');
    if (this.phase === 'preparing') this.#prepare();
    if (this.now >= this.#heartbeatDue()) this.#heartbeat();
  }

  protected nextStep(): number {
    const retry = this.phase === 'preparing' && this.retryAt > this.now ? this.retryAt : NEVER;
    const followUp = this.phase === 'stable' ? this.#leadership?.followUpAt : undefined;
    return Math.min(this.#heartbeatDue(), retry, followUp ?? NEVER, this.#hold?.checkAt ?? NEVER);
  }

  protected onEvent(event: ProtocolEvent): void {
    if (event.type === 'thread-heartbeat') this.#onThreadHeartbeat();
    else if (event.type === 'group-described') this.#onGroupDescribed(event);
    else if (event.id !== this.#task) return;
    else if (event.type === 'described') this.#join(event.userData);
    else if (this.#round) this.#finishLeading(this.#round, event);
  }

  protected onSubscribe(): void {
    this.#rejoin ??= 'The subscription changed.';
  }

  protected onSetback(): void {
    if (this.phase === 'joining' || this.phase === 'inheriting' || this.phase === 'syncing')
      this.enter('preparing');
    else this.heartbeatAt = this.now;
  }

  protected onReset(): void {
    this.#task = 0;
    this.#rejoin = 'The member is no longer in the group.';
  }

  protected leaveGroup(keepPlace: boolean): Request | RequestForReply | undefined {
    if (keepPlace) return undefined;
    const { memberId } = this;
    this.memberId = '';
    if (memberId !== '' || this.phase !== 'joining') return this.#leaveRequest(memberId);
    // The reply to a first JoinGroup brings the member's id. Until that id joins or leaves, or its session ends, the
    // coordinator completes no rebalance.
    return (reply) => this.#leaveRequest((reply as JoinGroupResponse).memberId);
  }

  #leaveRequest(memberId: string): Request | undefined {
    if (memberId === '') return undefined;
    const { groupId, instanceId: groupInstanceId } = this.settings;
    const body = (version: number) =>
      version < 3 ? { groupId, memberId } : { groupId, members: [{ memberId, groupInstanceId }] };
    return { api: LeaveGroup, body, options: {} };
  }

  #prepare(): void {
    if (this.#rejoin) this.emit({ type: 'rebalance', reason: this.#rejoin });
    this.#rejoin = undefined;
    const cooperative = this.#assignors.every((assignor) => assignor.cooperative);
    const surplus = this.owned.all().filter(({ topic }) => !cooperative || !this.topics.has(topic));
    if (surplus.length > 0) {
      if (!this.owned.busy) this.emit({ type: 'revoke', partitions: this.owned.release(surplus) });
    } else if (this.now >= this.retryAt) {
      this.enter('describing');
      this.#task = this.nextId();
      this.emit({
        type: 'describe',
        id: this.#task,
        assignors: this.#assignors,
        topics: [...this.topics].sort(),
      });
    }
  }

  #join(userData: readonly (Uint8Array | null)[]): void {
    this.enter(this.#rejoin ? 'preparing' : 'joining');
    if (this.#rejoin) return;
    const { groupId, instanceId, rack, sessionTimeoutMs, rebalanceTimeoutMs } = this.settings;
    const subscription = {
      topics: [...this.topics].sort(),
      owned: this.owned.all(),
      generation: this.generation,
      rack,
    };
    const protocols = this.#assignors.map(({ name, version }, index) => ({
      name,
      metadata: encodeSubscription({ ...subscription, userData: userData[index] ?? null }, version),
    }));
    this.#joinUnanswered = true;
    this.#expectHold('JoinGroup');
    this.send(
      JoinGroup,
      {
        groupId,
        sessionTimeoutMs,
        rebalanceTimeoutMs,
        memberId: this.memberId,
        groupInstanceId: instanceId,
        protocolType: PROTOCOL_TYPE,
        protocols,
      },
      { waitMs: rebalanceTimeoutMs, ...(instanceId !== null && STATIC_MEMBERSHIP) },
      (reply) => this.#onJoin(reply),
    );
  }

  #onJoin(reply: JoinGroupResponse): void {
    if (reply.errorCode === ErrorCode.MEMBER_ID_REQUIRED) {
      this.memberId = reply.memberId;
      this.enter('preparing');
    } else if (this.#accepted(reply.errorCode, 'Joining')) {
      // A group with KIP-848 members has no leader. Its coordinator follows subscriptions, and its epochs skip.
      const mayMiss = this.settings.instanceId !== null && reply.leader !== '';
      // A static member stays in the group through a rebalance that it misses, but its partitions may not stay with it.
      if (mayMiss && reply.generationId > this.generation + 1 && this.owned.all().length > 0) {
        this.#rejoin = 'The member missed a rebalance.';
        this.lose(this.#rejoin);
      }
      const returning = mayMiss && this.generation < 0;
      this.memberId = reply.memberId;
      this.generation = reply.generationId;
      this.#joinUnanswered = false;
      this.#startRound(reply, returning);
    }
  }

  #startRound(reply: JoinGroupResponse, returning: boolean): void {
    const { protocolName, leader, members: joined, skipAssignment } = reply;
    const assignor = this.#assignors.find(({ name }) => name === protocolName);
    if (!assignor) {
      const message = `The coordinator of ${this.group} chose assignor ${JSON.stringify(protocolName)}, which this member did not offer.`;
      this.fail(new KafkaError('INCONSISTENT_GROUP_PROTOCOL', message));
      return;
    }
    const members = joined.flatMap((member) => decodeMember(member) ?? this.#unreadable(member.memberId));
    const topics = [
      ...new Set([...members.flatMap((member) => member.topics), ...(returning ? this.topics : [])]),
    ];
    const round = { assignor, leaderId: leader, members, returning };
    this.#round = round;
    this.#leadership = undefined;
    this.emit({ type: 'watch', topics });
    if (leader === this.memberId && !skipAssignment) {
      this.enter('leading');
      this.#task = this.nextId();
      this.emit({ type: 'lead', id: this.#task, assignor, members, topics });
    } else if (returning || skipAssignment) {
      this.enter('inheriting');
      this.send(DescribeGroups, { groups: [this.settings.groupId] }, {}, (described) => {
        this.#leadership = inherit(described, topics);
        this.#sync(round, []);
      });
    } else {
      this.#sync(round, []);
    }
  }

  #unreadable(memberId: string): [] {
    const message = `Member ${JSON.stringify(memberId)} of ${this.group} sent a malformed subscription, and gets no partitions.`;
    this.emit({ type: 'warn', message });
    return [];
  }

  #finishLeading(
    round: Round,
    { partitions, assignments, seen }: Extract<ProtocolEvent, { type: 'led' }>,
  ): void {
    let distribution: Distribution;
    try {
      distribution = distribute(round.assignor, round.members, assignments);
    } catch (error) {
      this.fail(assignorFailed(this.settings.groupId, round.assignor, error));
      return;
    }
    const followUpAt = distribution.withheld ? this.now + this.settings.sessionTimeoutMs : NEVER;
    this.#leadership = { shared: partitions, followUpAt, seen };
    this.#sync(round, distribution.assignments);
  }

  #sync(round: Round, assignments: Distribution['assignments']): void {
    this.enter('syncing');
    this.#expectHold('SyncGroup');
    this.send(
      SyncGroup,
      {
        ...this.#heartbeatRequest(),
        protocolType: PROTOCOL_TYPE,
        protocolName: round.assignor.name,
        assignments,
      },
      { waitMs: this.settings.rebalanceTimeoutMs },
      (reply) => this.#onSync(round, reply),
    );
  }

  #onSync({ assignor, leaderId, returning }: Round, reply: SyncGroupResponse): void {
    if (!this.#accepted(reply.errorCode, 'Syncing with')) return;
    let received: ReturnType<typeof decodeAssignment>;
    try {
      received = decodeAssignment(reply.assignment);
    } catch (cause) {
      const message = `Leader ${JSON.stringify(leaderId)} of ${this.group} sent a malformed assignment: ${messageOf(cause)}`;
      this.fail(new KafkaError('MALFORMED_MESSAGE', message, { cause }));
      return;
    }
    const stray = received.partitions.find(({ topic }) => !this.topics.has(topic));
    if (stray && returning) this.#rejoin ??= 'The subscription changed while the member was away.';
    if (stray && !this.#rejoin) {
      const message = `The leader of ${this.group} gave this member topic ${JSON.stringify(stray.topic)}, which it does not subscribe to and will not read. Give all members the same subscription, or use another group id.`;
      this.emit({ type: 'warn', message });
    }
    this.#target = received.partitions;
    this.heartbeatAt = this.now + this.#heartbeatIntervalMs;
    this.enter('revoking');
    this.emit({ type: 'synced', assignor, assignment: { ...this.identity(), leaderId, ...received } });
  }

  get #hold(): HeldRequest | undefined {
    return this.phase === 'joining' || this.phase === 'syncing' ? this.#lastHold : undefined;
  }

  #expectHold(request: HeldRequest['request'], checkId?: number): void {
    this.#lastHold = { request, checkId, checkAt: this.now + this.settings.sessionTimeoutMs / 2 };
  }

  #check(hold: HeldRequest): void {
    if (hasLapsed(hold, this.now)) {
      this.#rejoin ??= `A ${hold.request} got no answer, and the coordinator does not show that it holds it.`;
      this.abandon(`A ${hold.request} got no answer.`);
    } else {
      const id = this.nextId();
      this.#expectHold(hold.request, id);
      this.emit({ type: 'describeGroup', id, timeoutMs: this.settings.sessionTimeoutMs / 2 });
    }
  }

  /** The event loop was blocked, so the DescribeGroups that checks a held request had no chance. It is sent again. */
  #onThreadHeartbeat(): void {
    this.inTouch();
    if (this.#hold) this.#hold.checkId = undefined;
  }

  #onGroupDescribed(event: Extract<ProtocolEvent, { type: 'group-described' }>): void {
    const hold = this.#hold;
    if (hold?.checkId !== event.id) return;
    if (isListed(this.memberId, event)) this.inTouch();
    if (mayBeHeld(hold, this.memberId, event)) hold.checkId = undefined;
  }

  #reconcile(): void {
    const target = this.#target.filter(({ topic }) => this.topics.has(topic));
    const surplus = this.owned.beyond(target);
    if (surplus.length > 0) {
      this.#rejoin ??= 'The member gave up partitions for others to take.';
      this.emit({ type: 'revoke', partitions: this.owned.release(surplus) });
    } else {
      this.enter('assigning');
      this.emit({ type: 'assign', partitions: this.owned.take(target) });
    }
  }

  #heartbeatDue(): number {
    const possible = this.generation >= 0 && !this.#joinUnanswered && !this.awaitingReply;
    return possible ? Math.max(this.heartbeatAt, this.retryAt) : NEVER;
  }

  #heartbeatRequest(): HeartbeatRequest {
    const { groupId, instanceId } = this.settings;
    return { groupId, generationId: this.generation, memberId: this.memberId, groupInstanceId: instanceId };
  }

  #heartbeat(): void {
    this.heartbeatAt = this.now + this.#heartbeatIntervalMs;
    this.send(Heartbeat, this.#heartbeatRequest(), {}, ({ errorCode }) =>
      this.#accepted(errorCode, 'A heartbeat to'),
    );
  }

  /** The one place that gives meaning to the error codes of JoinGroup, SyncGroup and Heartbeat. */
  #accepted(errorCode: number, what: string): boolean {
    switch (errorCode) {
      case ErrorCode.NONE:
        this.inTouch();
        return true;
      case ErrorCode.REBALANCE_IN_PROGRESS:
        this.#onRebalance();
        return false;
      case ErrorCode.UNKNOWN_MEMBER_ID:
      case ErrorCode.ILLEGAL_GENERATION:
        if (errorCode === ErrorCode.UNKNOWN_MEMBER_ID) this.memberId = '';
        this.backOff();
        this.restart(
          `The coordinator answered ${errorName(errorCode)}: this member missed its session or a rebalance.`,
        );
        return false;
      default:
        this.refused(errorCode, what);
        return false;
    }
  }

  #onRebalance(): void {
    const { phase } = this;
    if (phase === 'joining') this.backOff();
    else this.inTouch();
    if (phase === 'joining' || phase === 'syncing') this.enter('preparing');
    if (phase === 'revoking' || phase === 'assigning' || phase === 'stable')
      this.#rejoin ??= 'The group is rebalancing.';
  }
}
