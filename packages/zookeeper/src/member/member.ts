import {
  type Abortable,
  type GroupIdentity,
  isRetriable,
  type JoinOptions,
  KafkaError,
  type Member,
  type OffsetStoreContext,
  type PartitionOffset,
  type TopicPartition,
} from '@x/protocol';
import { abortable, Backoff, ignore, onAbort, sleep } from '@x/shared';
import { notOwner, OffsetNodes } from '../offsets.ts';
import { ZooKeeperSession } from '../session/session.ts';
import type { ZooKeeperAssignor } from './assignment.ts';
import { RebalanceWatcher } from './rebalance-watcher.ts';

export interface GroupSettings {
  readonly id: string;
  readonly connect: string;
  readonly assignor: ZooKeeperAssignor;
  readonly sessionTimeoutMs: number;
}

/** A member over all its sessions: when one ends, the partitions are lost, and it registers anew in the next. */
export class ZooKeeperMember implements Member {
  readonly #group: GroupSettings;
  #options: JoinOptions;
  /** Aborts on leaving or suspending. */
  #participation = new AbortController();
  /** Each participation starts when the one before has ended, so calls to the listener never overlap. */
  #running: Promise<void>;
  #watcher: RebalanceWatcher | undefined;
  /** The latest session, which may be closing. */
  #session: ZooKeeperSession | undefined;
  #gone = false;

  constructor(group: GroupSettings, options: JoinOptions) {
    this.#group = group;
    this.#options = options;
    this.#running = this.#participate(this.#participation.signal);
  }

  get state(): Member['state'] {
    if (this.#participation.signal.aborted) return 'left';
    if (!this.#watcher) return 'joining';
    return this.#watcher.settled ? 'stable' : 'rebalancing';
  }

  identity(): GroupIdentity {
    throw new KafkaError(
      'INVALID_OPTION',
      `Group "${this.#group.id}" keeps its offsets in ZooKeeper, which a transaction cannot write to. ` +
        'Move it to a ConsumerGroup with migrateOffsets().',
    );
  }

  subscribe(topics: readonly string[]): void {
    this.#options = { ...this.#options, topics };
    this.#watcher?.subscribe(topics);
  }

  async isGroupSettled({ signal }: Abortable = {}): Promise<boolean> {
    const watcher = this.#watcher;
    // A session that ends meanwhile is reported by the watcher.
    return watcher !== undefined && abortable(watcher.isGroupSettled(), signal).catch(() => false);
  }

  async load(
    partitions: readonly TopicPartition[],
    { signal }: OffsetStoreContext,
  ): Promise<PartitionOffset[]> {
    const load = (session: ZooKeeperSession) =>
      new OffsetNodes(session, this.#group.id).load(partitions, signal);
    if (this.#watcher) return load(this.#watcher.session);
    return ZooKeeperSession.with({ ...this.#group, clock: this.#options.transport.clock, signal }, load);
  }

  async store(offsets: readonly PartitionOffset[], context: OffsetStoreContext): Promise<void> {
    const watcher = this.#watcher;
    if (!watcher) throw notOwner(this.#group.id, 'any partition');
    await new OffsetNodes(watcher.session, this.#group.id).store(offsets, context, (each) =>
      watcher.ownership.owns(each),
    );
  }

  suspend(): void {
    this.#participation.abort();
    void this.#session?.close();
  }

  resume(): void {
    if (this.#gone || !this.#participation.signal.aborted) return;
    this.#participation = new AbortController();
    const { signal } = this.#participation;
    this.#running = this.#running.then(() => this.#participate(signal));
  }

  async leave(options?: Abortable): Promise<void> {
    this.#gone = true;
    this.#participation.abort();
    await this.#session?.close(options);
  }

  async #participate(signal: AbortSignal): Promise<void> {
    const { transport } = this.#options;
    const backoff = new Backoff(() => transport.random());
    while (!signal.aborted) {
      const error = await this.#runSession(signal, backoff).catch((reason: Error) => reason);
      if (signal.aborted) return;
      // A ZooKeeper that was never reached is a wrong address sooner than an outage.
      if (!isRetriable(error) || !this.#session) return this.#fail(error);
      transport.logger.warn(`Group "${this.#group.id}" is joining again. ${error.message}`);
      await sleep(transport.clock, backoff.next(), signal).catch(ignore);
    }
  }

  async #runSession(signal: AbortSignal, backoff: Backoff): Promise<never> {
    const session = await ZooKeeperSession.open({
      ...this.#group,
      clock: this.#options.transport.clock,
      signal,
    });
    this.#session = session;
    backoff.reset();
    try {
      signal.throwIfAborted();
      const watcher = new RebalanceWatcher(session, this.#group, this.#options);
      this.#watcher = watcher;
      // At once, even while the watcher waits for the listener.
      onAbort(session.ended, () => this.#lose(watcher));
      return await watcher.run();
    } finally {
      await session.close();
    }
  }

  #lose(watcher: RebalanceWatcher): void {
    const { ownership, session } = watcher;
    this.#watcher = undefined;
    void session.close();
    if (!this.#gone && ownership.announced.length > 0) watcher.lose(ownership.announced);
  }

  #fail(error: Error): void {
    this.#gone = true;
    this.#participation.abort();
    this.#options.listener.failed(error);
  }
}
