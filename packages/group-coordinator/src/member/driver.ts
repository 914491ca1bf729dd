import {
  type BrokerMetadata,
  type CoordinatorTarget,
  type GroupIdentity,
  type JoinOptions,
  KafkaError,
  type Lane,
  type Member,
  type MembershipListener,
  type MetadataWatch,
  messageOf,
  type TopicPartition,
  type Transport,
} from '@x/protocol';
import { brokerError, isRetriableCode } from '@x/protocol/messages';
import { Alarm, abortable, ignore, queueMicrotask, retry } from '@x/shared';
import { heartbeatEvents, rebalanceEvents } from '../diagnostics.ts';
import { HeartbeatThreadClient } from '../thread/thread-client.ts';
import { blaming, describe, lead, viewOf } from './assignor-calls.ts';
import type { MemberAction, MemberEvent, Request, RequestForReply } from './events.ts';
import { describeGroup } from './held-request.ts';
import type { MemberMachine } from './machine.ts';

/** How long a departing member tries to tell its coordinator, in ms. After that its session has to run out. */
const LEAVE_GROUP_TIMEOUT_MS = 5_000;
/** How long a departing member waits for the reply that has its id, in ms. Kafka 2.2 and later send that at once. */
const MEMBER_ID_TIMEOUT_MS = 1_000;

/** Does what a member's state machine asks for: it owns the sockets, the timer and the calls to the listener. */
export class MemberDriver {
  readonly transport: Transport;
  /** Counts the times that the member lost its partitions. */
  tenure = 0;
  readonly #machine: MemberMachine;
  readonly #listener: MembershipListener;
  readonly #coordinator: CoordinatorTarget;
  readonly #alarm: Alarm;
  readonly #thread: HeartbeatThreadClient;
  readonly #lanes: Lane[] = [];
  readonly #actions: MemberAction[] = [];
  #lane: Lane;
  #broker: BrokerMetadata | undefined;
  #watch: MetadataWatch | undefined;
  #watched: readonly string[] = [];
  #leading = new AbortController();
  #inquiring = new AbortController();
  #latestReply: Promise<MemberEvent> | undefined;
  #leaveGroup: Promise<void> | undefined;
  #performing = false;
  #rebalanceBeganAt: number | undefined;
  #left = false;

  constructor(machine: MemberMachine, { transport, listener, maxProcessingMs }: JoinOptions) {
    this.transport = transport;
    this.#machine = machine;
    this.#listener = listener;
    this.#coordinator = { coordinator: 'group', key: machine.identity().groupId };
    this.#alarm = new Alarm(transport.clock, () => this.handle({ type: 'tick' }));
    this.#lane = this.#newLane('membership');
    const { sessionTimeoutMs } = machine.settings;
    this.#thread = new HeartbeatThreadClient(transport, { maxProcessingMs, sessionTimeoutMs }, () =>
      this.handle({ type: 'doubt' }),
    );
    // Start later, so that `join` has returned the member before the listener is first called.
    queueMicrotask(() => this.handle({ type: 'tick' }));
  }

  get state(): Member['state'] {
    return this.#machine.state;
  }

  identity(): GroupIdentity {
    return this.#machine.identity();
  }

  owns(partition: TopicPartition): boolean {
    return this.#machine.owns(partition);
  }

  subscribe(topics: readonly string[]): void {
    this.handle({ type: 'subscribe', topics });
  }

  suspend(): void {
    this.handle({ type: 'suspend' });
  }

  resume(): void {
    this.handle({ type: 'resume' });
  }

  async leave({ signal, forGood }: Parameters<Member['leave']>[0] = {}): Promise<void> {
    this.#left = true;
    this.handle({ type: 'leave', forGood });
    // When the listener itself calls this, LeaveGroup is sent only after the listener has returned.
    await abortable(
      Promise.resolve().then(() => this.#leaveGroup),
      signal,
    ).catch(ignore);
    this.#closeLanes();
  }

  /** A lane that closes with the member. */
  lane(purpose: string): Lane {
    const lane = this.#newLane(purpose);
    this.#lanes.push(lane);
    return lane;
  }

  /** Actions run in order, also when the listener calls back into the member from one of them. */
  handle(event: MemberEvent): void {
    const threadHeartbeats = this.#thread.collect();
    const now = this.transport.clock.now();
    for (const each of [...threadHeartbeats, event]) this.#actions.push(...this.#machine.handle(each, now));
    for (const _ of threadHeartbeats) this.#publishHeartbeat('worker');
    if (this.#performing) return;
    this.#performing = true;
    try {
      for (let action = this.#actions.shift(); action; action = this.#actions.shift()) this.#perform(action);
    } finally {
      this.#performing = false;
    }
    if (this.#machine.phase === 'gone') {
      this.#stop();
    } else {
      this.#alarm.ringBy(this.#machine.deadline);
      this.#thread.update(this.#machine.spareHeartbeat(), this.#broker);
    }
  }

  #perform(action: MemberAction): void {
    const { transport } = this;
    switch (action.type) {
      case 'send':
        this.#latestReply = this.#send(action.id, action);
        this.#answer(this.#latestReply);
        break;
      case 'leaveGroup':
        this.#leaveGroup = this.#sendLeaveGroup(action, this.#leaveGroup);
        break;
      case 'leaveGroupOnReply':
        this.#leaveGroup = this.#leaveOnReply(action.requestFor, this.#leaveGroup);
        break;
      case 'describeGroup':
        this.#inquiring.abort();
        this.#inquiring = new AbortController();
        this.#answer(describeGroup(transport, this.#coordinator, action, this.#inquiring.signal));
        break;
      case 'disconnect':
        this.#lane.close();
        this.#lane = this.#newLane('membership');
        break;
      case 'forget-coordinator':
        transport.forgetCoordinator(this.#coordinator);
        break;
      case 'watch':
        this.#watchTopics(action.topics);
        break;
      case 'refresh':
        transport.refreshMetadata({ topics: this.#watched }).catch(ignore);
        break;
      case 'describe':
        this.#leading.abort();
        this.#answer(describe(this.identity(), action));
        break;
      case 'lead':
        this.#lead(action);
        break;
      case 'synced':
        this.#answer(
          blaming(action.assignment, action.assignor, () =>
            action.assignor.onAssignment?.(action.assignment),
          ).then(() => undefined),
        );
        break;
      case 'rebalance':
        transport.logger.info(`Group "${this.#coordinator.key}" is rebalancing. ${action.reason}`);
        this.#rebalanceBeganAt ??= transport.clock.now();
        rebalanceEvents.publish({ ...this.#who(), type: 'started', reason: action.reason });
        break;
      case 'warn':
        transport.logger.warn(action.message);
        break;
      default:
        if (!this.#left) this.#tell(action);
    }
  }

  #tell(action: Extract<MemberAction, { type: 'assign' | 'revoke' | 'lose' | 'fail' }>): void {
    if (action.type === 'fail') {
      this.#listener.failed(action.error);
    } else if (action.type === 'lose') {
      const { partitions, reason } = action;
      this.tenure++;
      // A suspension is logged quietly, since the caller of `suspend` reports its own reason.
      this.transport.logger[this.#machine.phase === 'suspended' ? 'info' : 'warn'](
        `A member of group "${this.#coordinator.key}" lost its partitions. ${reason}`,
      );
      rebalanceEvents.publish({ ...this.#who(), type: 'lost', partitions, reason });
      this.#listener.lost(partitions);
    } else {
      const type = action.type === 'assign' ? 'assigned' : 'revoked';
      const step = { ...this.#who(), partitions: action.partitions };
      rebalanceEvents.publish(
        type === 'revoked' ? { ...step, type } : { ...step, type, durationMs: this.#endRebalance() },
      );
      this.#answer(this.#listener[type](action.partitions).then(() => ({ type: 'done' })));
    }
  }

  /** Hands the outcome of some work to the machine. Whatever goes wrong on the way fails the member. */
  #answer(outcome: Promise<MemberEvent | undefined>): void {
    outcome
      .then((event) => event && this.handle(event))
      .catch((error: Error) => this.handle({ type: 'fail', error }));
  }

  async #send(id: number, { api, body, options }: Request): Promise<MemberEvent> {
    const lane = this.#lane;
    try {
      if (this.#leaveGroup) await this.#leaveGroup;
      const reply = await lane.send(this.#coordinator, api, body, options);
      this.#broker = reply.broker;
      if (api.name.endsWith('Heartbeat')) this.#publishHeartbeat('main');
      return { type: 'reply', id, body: reply.body, broker: reply.broker };
    } catch (error) {
      if (error instanceof KafkaError) return { type: 'no-reply', id, error };
      throw error;
    }
  }

  async #leaveOnReply(requestFor: RequestForReply, earlier: Promise<void> | undefined): Promise<void> {
    const lane = this.#lane;
    this.#lanes.push(lane);
    this.#lane = this.#newLane('membership');
    // Closing the lane ends its request, and so the wait.
    const timer = this.transport.clock.setTimer(MEMBER_ID_TIMEOUT_MS, () => lane.close());
    const event = await this.#latestReply?.catch(ignore);
    timer.cancel();
    lane.close();
    this.#lanes.splice(this.#lanes.indexOf(lane), 1);
    const request = event?.type === 'reply' ? requestFor(event.body) : undefined;
    if (request) await this.#sendLeaveGroup(request, earlier);
  }

  async #sendLeaveGroup({ api, body, options }: Request, earlier: Promise<void> | undefined): Promise<void> {
    const { transport } = this;
    const what = `Leaving group "${this.#coordinator.key}"`;
    const patience = new AbortController();
    const timer = transport.clock.setTimer(LEAVE_GROUP_TIMEOUT_MS, () => patience.abort());
    const { signal } = patience;
    try {
      // Keep the order: a join that waits for an earlier LeaveGroup has to be sent before this one.
      if (earlier) await earlier;
      await retry(transport, { what, timeoutMs: LEAVE_GROUP_TIMEOUT_MS, signal }, async () => {
        const reply = await this.#lane.send(this.#coordinator, api, body, { ...options, signal });
        const { errorCode } = reply.body as { errorCode: number };
        if (!isRetriableCode(errorCode)) return;
        transport.forgetCoordinator(this.#coordinator);
        throw brokerError(errorCode, { what, broker: reply.broker });
      });
    } catch (error) {
      transport.logger.info(`${what} failed, so the group waits for the session to end. ${messageOf(error)}`);
    } finally {
      timer.cancel();
    }
  }

  #lead(action: Extract<MemberAction, { type: 'lead' }>): void {
    this.#leading = new AbortController();
    const { signal } = this.#leading;
    this.#answer(
      lead(this.transport, this.identity(), action, signal).catch((error: unknown) => {
        if (!signal.aborted) throw error;
        return undefined;
      }),
    );
  }

  #watchTopics(topics: readonly string[]): void {
    const report = () =>
      this.handle({
        type: 'topics',
        topics: viewOf(this.transport.metadata(), this.#watched, this.#machine.settings.rack !== null),
      });
    this.#watched = topics;
    if (this.#watch) this.#watch.update({ topics });
    else this.#watch = this.transport.watchMetadata({ topics }, report);
    report();
  }

  #stop(): void {
    this.#alarm.cancel();
    this.#thread.close();
    this.#inquiring.abort();
    this.#leading.abort();
    this.#watch?.close();
    this.#watch = undefined;
    void Promise.resolve(this.#leaveGroup).then(() => this.#closeLanes());
  }

  #closeLanes(): void {
    for (const lane of [this.#lane, ...this.#lanes]) lane.close();
  }

  #newLane(purpose: string): Lane {
    return this.transport.lane(`group ${this.#coordinator.key} ${purpose}`);
  }

  /** Gives how long it took. */
  #endRebalance(): number {
    const now = this.transport.clock.now();
    const beganAt = this.#rebalanceBeganAt ?? now;
    this.#rebalanceBeganAt = undefined;
    return now - beganAt;
  }

  #publishHeartbeat(thread: 'main' | 'worker'): void {
    if (heartbeatEvents.hasSubscribers) heartbeatEvents.publish({ ...this.#who(), thread });
  }

  #who(): GroupIdentity & { clientId: string } {
    return { ...this.identity(), clientId: this.transport.clientId };
  }
}
