import type {
  BrokerMetadata,
  ClusterHealth,
  ClusterMetadata,
  LeaderHint,
  MetadataInterest,
  MetadataWatch,
  Reply,
  TopicMetadata,
  Transport,
} from '@x/protocol';
import { isRetriable, messageOf } from '@x/protocol';
import { ErrorCode, Metadata, type MetadataResponse } from '@x/protocol/messages';
import { Alarm, Backoff, type Deferred, deferred, queueMicrotask } from '@x/shared';
import type { AnyBroker } from './any-broker.ts';
import { MetadataCache } from './metadata-cache.ts';
import { MetadataWatchers } from './metadata-watchers.ts';

/** After this long with no refresh, the next one is not paced. */
const QUIET_MS = 2_000;
/** The longest pause after an answer that shows no trouble. It is Java's `retry.backoff.ms`. */
const UNTROUBLED_PAUSE_MS = 100;
/** A watched topic that is missing or leaderless is asked about this often. */
const TROUBLED_AGE_MS = 1_000;
/** The cluster counts as unreachable when no broker has answered a refresh for this long. */
const UNREACHABLE_AFTER_MS = 5_000;

export interface RefresherSettings extends Pick<Transport, 'clock' | 'random' | 'logger'> {
  readonly metadataMaxAgeMs: number;
  readonly autoCreateTopics: boolean;
}

/** What all who wait for one refresh have asked for. */
interface Refresh {
  readonly done: Deferred<ClusterMetadata>;
  readonly topics: Set<string>;
  /** Those of `topics` that are to be created if they are missing. */
  readonly toCreate: Set<string>;
  all: boolean;
  /** Whether it covers all that is watched. */
  watched: boolean;
  /** It asks about something newly watched, so it is no retry and is not paced. */
  urgent: boolean;
}

/** Keeps the cache fresh with one Metadata request at a time, merging and pacing all who ask. */
export class MetadataRefresher {
  readonly #cache = new MetadataCache();
  readonly #watchers = new MetadataWatchers();
  /** The watched topics that were last seen missing or without a leader. */
  readonly #troubled = new Set<string>();
  readonly #anyBroker: AnyBroker;
  readonly #settings: RefresherSettings;
  readonly #pace: Backoff;
  readonly #paceAlarm: Alarm;
  readonly #ageAlarm: Alarm;
  readonly #troubleAlarm: Alarm;
  /** The refresh that has been asked for and not yet sent. */
  #next: Refresh | undefined;
  #running = false;
  #finishedAt = Number.NEGATIVE_INFINITY;
  #pausedUntil = Number.NEGATIVE_INFINITY;
  #closed: Error | undefined;
  /** When the first refresh since the last successful one began, and how the latest of those failed. */
  #unansweredSince = Number.POSITIVE_INFINITY;
  #failure: Error | undefined;
  #isProbed = false;

  constructor(anyBroker: AnyBroker, settings: RefresherSettings) {
    const { clock, random } = settings;
    this.#anyBroker = anyBroker;
    this.#settings = settings;
    this.#pace = new Backoff(random, { initialMs: 10 });
    this.#paceAlarm = new Alarm(clock, () => this.#startIfDue());
    this.#ageAlarm = new Alarm(clock, () => this.#refreshWatched(), { background: true });
    this.#troubleAlarm = new Alarm(clock, () => this.#refreshTroubled(), { background: true });
  }

  get current(): ClusterMetadata {
    return this.#cache.current;
  }

  /**
   * Asks about the topics that `interest` names, or about all that is watched if it names none. The promise may be
   * left alone: it never rejects unhandled.
   */
  refresh(
    { topics = [], all = false, create }: MetadataInterest = {},
    urgent = false,
  ): Promise<ClusterMetadata> {
    if (this.#closed) {
      const refused = deferred<ClusterMetadata>();
      refused.reject(this.#closed);
      return refused.promise;
    }
    if (!this.#next || urgent) queueMicrotask(() => this.#startIfDue());
    this.#next ??= {
      done: deferred(),
      topics: new Set(),
      toCreate: new Set(),
      all: false,
      watched: false,
      urgent: false,
    };
    for (const topic of topics) this.#next.topics.add(topic);
    if (create && this.#settings.autoCreateTopics) for (const topic of topics) this.#next.toCreate.add(topic);
    this.#next.all ||= all;
    this.#next.watched ||= all || topics.length === 0;
    this.#next.urgent ||= urgent;
    return this.#next.done.promise;
  }

  watch(interest: MetadataInterest, listener: (metadata: ClusterMetadata) => void): MetadataWatch {
    return this.#watchers.add(interest, listener, (added) => void this.refresh(added, true));
  }

  hint(hints: readonly LeaderHint[], brokers: readonly BrokerMetadata[]): void {
    // Not at once: the caller is in the middle of a reply, and is a listener too.
    if (this.#cache.hint(hints, brokers)) queueMicrotask(() => this.#watchers.notify(this.current));
  }

  /** Goes by the refreshes. From its first call on, they run every `metadataMaxAgeMs` even if nothing is watched. */
  health(): ClusterHealth {
    if (this.#closed) return { ready: false, state: 'closed', error: this.#closed };
    if (!this.#isProbed) void this.refresh();
    this.#isProbed = true;
    if (this.current.brokers.size === 0) return { ready: false, state: 'starting', error: this.#failure };
    return this.#settings.clock.now() - this.#unansweredSince < UNREACHABLE_AFTER_MS
      ? { ready: true, state: 'connected', error: undefined }
      : { ready: false, state: 'unreachable', error: this.#failure };
  }

  close(error: Error): void {
    this.#closed = error;
    for (const alarm of [this.#paceAlarm, this.#ageAlarm, this.#troubleAlarm]) alarm.cancel();
    this.#watchers.clear();
    this.#next?.done.reject(error);
    this.#next = undefined;
  }

  #refreshWatched(): void {
    if (this.#isProbed || !this.#watchers.isEmpty) void this.refresh();
  }

  #refreshTroubled(): void {
    for (const name of this.#troubled) if (!this.#watchers.names(name)) this.#troubled.delete(name);
    if (this.#troubled.size > 0) void this.refresh({ topics: [...this.#troubled] });
  }

  #startIfDue(): void {
    const next = this.#next;
    if (!next || this.#running) return;
    const now = this.#settings.clock.now();
    if (now < this.#pausedUntil && !next.urgent) {
      this.#paceAlarm.ringBy(this.#pausedUntil);
      return;
    }
    this.#paceAlarm.cancel();
    if (next.urgent || now - this.#finishedAt > QUIET_MS) this.#pace.reset();
    this.#next = undefined;
    this.#running = true;
    this.#unansweredSince = Math.min(this.#unansweredSince, now);
    if (next.watched) {
      this.#ageAlarm.cancel();
      next.all ||= this.#watchers.all;
      for (const topic of this.#watchers.topics()) next.topics.add(topic);
    }
    this.#fetch(next).then(
      () => {
        this.#unansweredSince = Number.POSITIVE_INFINITY;
        this.#failure = undefined;
        const troubled = this.#noteTrouble(next.topics);
        next.done.resolve(this.current);
        this.#finish(troubled ? Infinity : UNTROUBLED_PAUSE_MS, Infinity);
        this.#watchers.notify(this.current);
      },
      (error) => {
        this.#settings.logger.debug(`Refreshing metadata failed. ${messageOf(error)}`);
        this.#failure = error;
        next.done.reject(error);
        // A cluster that is still starting beside us fails the first contact for good, and a probe must see it come up.
        const mayPass = isRetriable(error) || (this.#isProbed && error.code === 'CLUSTER_UNREACHABLE');
        this.#finish(Infinity, mayPass ? TROUBLED_AGE_MS : Infinity);
      },
    );
  }

  #finish(maxPauseMs: number, maxAgeMs: number): void {
    if (this.#closed) return;
    const { clock, metadataMaxAgeMs } = this.#settings;
    this.#running = false;
    this.#finishedAt = clock.now();
    this.#pausedUntil = this.#finishedAt + Math.min(this.#pace.next(), maxPauseMs);
    this.#ageAlarm.ringBy(this.#finishedAt + Math.min(metadataMaxAgeMs, maxAgeMs));
    if (this.#troubled.size > 0) this.#troubleAlarm.ringBy(this.#finishedAt + TROUBLED_AGE_MS);
    this.#startIfDue();
  }

  async #fetch({ topics, toCreate, all, watched }: Refresh): Promise<void> {
    const { body, version, broker } = await this.#ask(all ? null : [...topics]);
    if (all) {
      // A full listing leaves out what is missing or forbidden, and only asking by name tells which.
      const listed = new Set(body.topics.map(({ name }) => name));
      const unlisted = [...topics].filter((name) => !listed.has(name));
      if (unlisted.length > 0) body.topics = body.topics.concat((await this.#ask(unlisted)).body.topics);
    }
    if (toCreate.size > 0) body.topics = await this.#createMissing(body.topics, toCreate);
    const { brokers } = this.current;
    // A watched topic that was not asked about keeps its entry.
    const keep = (name: string) => !all && (this.#watchers.all || this.#watchers.names(name));
    if (this.#cache.apply(body, version, keep)) this.#pace.reset();
    // Nothing changed. Ask another broker next time, since one that is cut off from the controller never reports a change.
    else this.#anyBroker.passOver(broker);
    // When brokers come and go, the leaders of other topics move too.
    if (!watched && brokers.size > 0 && brokers !== this.current.brokers) this.#refreshWatched();
  }

  /** A request of its own, since `allowAutoTopicCreation` would also bring back a watched topic that was deleted. */
  async #createMissing(
    listed: MetadataResponse['topics'],
    wanted: ReadonlySet<string>,
  ): Promise<MetadataResponse['topics']> {
    const isToCreate = ({ name, errorCode }: (typeof listed)[number]) =>
      errorCode === ErrorCode.UNKNOWN_TOPIC_OR_PARTITION && wanted.has(name ?? '');
    const names = listed.filter(isToCreate).map(({ name }) => name ?? '');
    if (names.length === 0) return listed;
    const { body } = await this.#ask(names, true);
    return listed.filter((topic) => !isToCreate(topic)).concat(body.topics);
  }

  /** When a reply says that a known topic is gone, a second broker is asked, since the first may only be behind. */
  async #ask(
    names: readonly string[] | null,
    allowAutoTopicCreation = false,
  ): Promise<Reply<MetadataResponse>> {
    const topics = names?.map((name) => ({ name })) ?? null;
    const request = { topics, allowAutoTopicCreation };
    let first: Reply<MetadataResponse> | undefined;
    let denied = new Set<string | null>();
    // Only from version 4 can a client decline to create topics.
    const last = await this.#anyBroker.ask(Metadata, request, { minVersion: 4 }, (reply) => {
      first = reply;
      denied = this.#cache.deniedBy(reply.body, names === null);
      return denied.size > 0;
    });
    if (!first || first === last) return last;
    const agreed = first.body.topics.filter(({ name }) => !denied.has(name));
    const settled = last.body.topics.filter(({ name }) => denied.has(name));
    const version = Math.min(first.version, last.version);
    return { ...first, version, body: { ...first.body, topics: [...agreed, ...settled] } };
  }

  /** Tells whether any of the topics is in trouble. */
  #noteTrouble(names: Iterable<string>): boolean {
    let any = false;
    for (const name of names) {
      const troubled = isTroubled(this.current.topics.get(name));
      if (troubled && this.#watchers.names(name)) this.#troubled.add(name);
      else this.#troubled.delete(name);
      any ||= troubled;
    }
    return any;
  }
}

function isTroubled(topic: TopicMetadata | undefined): boolean {
  return topic?.errorCode !== ErrorCode.NONE || topic.partitions.some(({ leader }) => leader < 0);
}
