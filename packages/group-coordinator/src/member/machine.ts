import {
  type Api,
  type BrokerMetadata,
  type GroupIdentity,
  type Init,
  KafkaError,
  type Member,
  type RequestOptions,
  type TopicPartition,
} from '@x/protocol';
import { brokerError, ErrorCode } from '@x/protocol/messages';
import { Backoff } from '@x/shared';
import type {
  MemberAction,
  MemberEvent,
  Request,
  RequestForReply,
  SpareHeartbeat,
  TopicView,
} from './events.ts';
import { Ownership } from './ownership.ts';

export const NEVER = Number.POSITIVE_INFINITY;

export interface MachineSettings {
  readonly groupId: string;
  readonly instanceId: string | null;
  readonly rack: string | null;
  readonly topics: readonly string[];
  readonly sessionTimeoutMs: number;
  readonly rebalanceTimeoutMs: number;
  random(): number;
}

/** A protocol's states, each with those that it may lead to. Any of them may also end in `suspended` or `gone`. */
export type StateTable<State extends string> = Readonly<Record<State, readonly State[]>>;

/** The events that only some protocols act on. */
export type ProtocolEvent = Extract<
  MemberEvent,
  { type: 'described' | 'led' | 'group-described' | 'thread-heartbeat' }
>;

interface InFlightRequest {
  readonly id: number;
  readonly sentAt: number;
  /** When to give up on the socket. */
  readonly deadline: number;
  onReply(body: unknown): void;
}

export function isCoordinatorElsewhere(errorCode: number): boolean {
  return errorCode === ErrorCode.NOT_COORDINATOR || errorCode === ErrorCode.COORDINATOR_NOT_AVAILABLE;
}

/**
 * A group member without I/O: it is handed events and the time, and returns what to do. This is the half that all
 * protocols share: one awaited request, one listener call, outages, and the ways out of the group.
 */
export abstract class MemberMachine<State extends string = string> {
  readonly settings: MachineSettings;
  protected readonly owned = new Ownership();
  protected topics: ReadonlySet<string>;
  protected view: TopicView = new Map();
  protected now = 0;
  protected memberId = '';
  protected generation = -1;
  protected heartbeatAt = 0;
  /** No request is made before this time. */
  protected retryAt = 0;
  readonly #table: StateTable<State>;
  readonly #first: State;
  readonly #actions: MemberAction[] = [];
  readonly #backoff: Backoff;
  #phase: State | 'suspended' | 'gone';
  /** Whether a rebalance has ended since the member last had to start from nothing. */
  #established = false;
  #inFlight: InFlightRequest | undefined;
  #lastId = 0;
  #broker: BrokerMetadata | undefined;
  /** When the current run of failed requests began; `NEVER` once it has been reported. */
  #failingSince: number | undefined;
  #inTouchAt = 0;

  constructor(settings: MachineSettings, table: StateTable<State>, first: State) {
    this.settings = settings;
    this.topics = new Set(settings.topics);
    this.#table = table;
    this.#first = first;
    this.#phase = first;
    this.#backoff = new Backoff(settings.random);
  }

  handle(event: MemberEvent, now: number): MemberAction[] {
    if (this.#phase === 'gone') return [];
    this.now = now;
    this.#apply(event);
    if (this.#active) this.advance();
    return this.#actions.splice(0);
  }

  /** When the next `tick` is due, or `Infinity`. */
  get deadline(): number {
    return this.#active ? Math.min(this.#inFlight?.deadline ?? NEVER, this.nextStep()) : NEVER;
  }

  get phase(): State | 'suspended' | 'gone' {
    return this.#phase;
  }

  get state(): Member['state'] {
    if (!this.#active) return 'left';
    if (!this.#established) return 'joining';
    return this.#phase === 'stable' && !this.lagging ? 'stable' : 'rebalancing';
  }

  identity(): GroupIdentity {
    const { groupId, instanceId } = this.settings;
    const { memberId, generation } = this;
    return generation < 0
      ? { groupId, instanceId, memberId: '', generation }
      : { groupId, instanceId, memberId, generation };
  }

  owns(partition: TopicPartition): boolean {
    return this.owned.has(partition);
  }

  /** What the member reads and is to read, for comparing with the coordinator's description of the group. */
  get share(): { readonly topics: ReadonlySet<string>; readonly partitions: readonly TopicPartition[] } {
    return { topics: this.topics, partitions: this.owned.all() };
  }

  /** Undefined while there is no session to keep alive. */
  abstract spareHeartbeat(): SpareHeartbeat | undefined;
  /** Takes every step that is possible now. */
  protected abstract advance(): void;
  /** When time alone makes another step possible. */
  protected abstract nextStep(): number;
  protected abstract onEvent(event: ProtocolEvent): void;
  protected abstract onSubscribe(): void;
  /** The awaited request has to be made again. */
  protected abstract onSetback(): void;
  /** Drops what belonged to a membership that has ended. */
  protected abstract onReset(): void;
  /** The request that tells the coordinator of a departure, if it is to be told. A function makes it from the awaited reply. */
  protected abstract leaveGroup(keepPlace: boolean): Request | RequestForReply | undefined;

  /** Whether an assignment is still to come for the subscription, though no rebalance has shown itself yet. */
  protected get lagging(): boolean {
    return false;
  }

  protected get awaitingReply(): boolean {
    return this.#inFlight !== undefined;
  }

  protected enter(state: State): void {
    const from = this.#phase;
    if (from === 'suspended' || from === 'gone' || !this.#table[from].includes(state)) {
      throw new KafkaError('INVALID_STATE', `A member of ${this.group} cannot go from ${from} to ${state}.`);
    }
    this.#phase = state;
    this.#established ||= state === 'stable';
  }

  protected get group(): string {
    return `group "${this.settings.groupId}"`;
  }

  protected emit(action: MemberAction): void {
    this.#actions.push(action);
  }

  protected nextId(): number {
    return ++this.#lastId;
  }

  /** From here on the reply to any earlier request is ignored, since it speaks of an older generation. */
  protected send<Req extends object, Res>(
    api: Api<Req, Res>,
    body: Init<Req> & object,
    options: RequestOptions,
    onReply: (body: Res) => void,
  ): void {
    const id = this.nextId();
    // A heartbeat on a dead socket must leave time for another within the session.
    const deadline = options.waitMs === undefined ? this.now + this.settings.sessionTimeoutMs / 2 : NEVER;
    this.#inFlight = { id, sentAt: this.now, deadline, onReply };
    this.emit({ type: 'send', id, api, body, options });
  }

  protected ignoreReply(): void {
    this.#inFlight = undefined;
  }

  /** Gives up on the awaited request, its socket and its broker. */
  protected abandon(reason: string): void {
    if (this.#inFlight) this.#unanswered(this.#inFlight);
    this.#inFlight = undefined;
    this.emit({ type: 'disconnect' });
    this.emit({ type: 'forget-coordinator' });
    this.#setback(new KafkaError('TIMED_OUT', reason, { retriable: true }));
  }

  /** The coordinator has answered, which ends any outage. */
  protected inTouch(): void {
    this.#inTouchAt = this.now;
    this.#failingSince = undefined;
    this.#backoff.reset();
  }

  protected backOff(): void {
    this.retryAt = this.now + this.#backoff.next();
  }

  /** Deals with an error code that has no meaning of its own in the protocol. */
  protected refused(errorCode: number, what: string, brokerMessage?: string | null): void {
    if (isCoordinatorElsewhere(errorCode)) this.emit({ type: 'forget-coordinator' });
    // The consumer sees the same refusal in the metadata. It then drops a topic that a pattern matched, or reports a named one.
    const retriable = errorCode === ErrorCode.TOPIC_AUTHORIZATION_FAILED ? true : undefined;
    this.#setback(
      brokerError(errorCode, {
        what: `${what} ${this.group}`,
        broker: this.#broker,
        brokerMessage,
        retriable,
      }),
    );
  }

  /** Starts again from nothing, since others may own the partitions by now. */
  protected restart(reason: string): void {
    this.#reset(reason);
    this.#phase = this.#first;
  }

  protected lose(reason: string): void {
    const partitions = this.owned.lose();
    if (partitions.length > 0) this.emit({ type: 'lose', partitions, reason });
  }

  protected fail(error: Error): void {
    this.#depart('gone', error.message);
    this.emit({ type: 'fail', error });
  }

  get #active(): boolean {
    return this.#phase !== 'suspended' && this.#phase !== 'gone';
  }

  #apply(event: MemberEvent): void {
    switch (event.type) {
      case 'tick':
        if (this.now >= (this.#inFlight?.deadline ?? NEVER)) this.abandon('A heartbeat got no answer.');
        break;
      case 'subscribe':
        this.#subscribe(new Set(event.topics));
        break;
      case 'topics':
        this.view = event.topics;
        break;
      case 'reply':
      case 'no-reply':
        this.#answer(event);
        break;
      case 'done':
        this.owned.endCall();
        break;
      case 'doubt':
        this.heartbeatAt = this.now;
        break;
      case 'suspend':
        if (this.#active) this.#depart('suspended', 'The consumer has stopped reading.', { forGood: true });
        break;
      case 'resume':
        if (!this.#active) this.#phase = this.#first;
        break;
      case 'leave':
        this.owned.lose();
        this.#depart('gone', 'The member is leaving.', event);
        break;
      case 'fail':
        this.fail(event.error);
        break;
      default:
        if (this.#active) this.onEvent(event);
    }
  }

  #subscribe(topics: ReadonlySet<string>): void {
    if (topics.size === this.topics.size && [...topics].every((topic) => this.topics.has(topic))) return;
    this.topics = topics;
    this.onSubscribe();
  }

  #answer(event: Extract<MemberEvent, { type: 'reply' | 'no-reply' }>): void {
    const inFlight = this.#inFlight;
    if (inFlight?.id !== event.id) return;
    this.#inFlight = undefined;
    if (event.type === 'no-reply') {
      // The coordinator may have been holding it until now.
      if (inFlight.deadline !== NEVER) this.#unanswered(inFlight);
      this.#setback(event.error);
    } else {
      this.#broker = event.broker;
      inFlight.onReply(event.body);
    }
  }

  /** The coordinator's session timer has been running since the unanswered request was sent. */
  #unanswered({ sentAt }: InFlightRequest): void {
    this.#failingSince ??= Math.max(sentAt, this.#inTouchAt);
  }

  #setback(error: KafkaError): void {
    if (!error.retriable) {
      this.fail(error);
      return;
    }
    this.backOff();
    this.onSetback();
    this.#failingSince ??= this.now;
    if (this.now - this.#failingSince < this.settings.sessionTimeoutMs) return;
    // A session timeout has passed. If the coordinator is running but unreachable, it has reassigned our partitions.
    this.#failingSince = NEVER;
    const reason = `The coordinator has been out of reach for a whole session. ${error.message}`;
    if (this.owned.all().length === 0)
      this.emit({ type: 'warn', message: `Still joining ${this.group}. ${reason}` });
    this.restart(reason);
  }

  #depart(
    phase: 'suspended' | 'gone',
    reason: string,
    { forGood }: { forGood?: boolean | undefined } = {},
  ): void {
    // A static member keeps its place until its session ends, so that a restart moves nothing.
    const keepPlace = this.settings.instanceId !== null && !forGood;
    const leaveGroup = this.#active ? this.leaveGroup(keepPlace) : undefined;
    if (typeof leaveGroup === 'function') {
      this.emit({ type: 'leaveGroupOnReply', requestFor: leaveGroup });
    } else {
      // The coordinator reads nothing more from a socket while it holds a join or a sync.
      if (this.#inFlight?.deadline === NEVER) this.emit({ type: 'disconnect' });
      if (leaveGroup) this.emit({ type: 'leaveGroup', ...leaveGroup });
    }
    this.#reset(reason);
    this.inTouch();
    this.#phase = phase;
  }

  #reset(reason: string): void {
    this.#inFlight = undefined;
    this.#established = false;
    this.generation = -1;
    this.onReset();
    this.lose(reason);
  }
}
