import type { Clock } from '@x/protocol';
import { Alarm } from '@x/shared';
import { compact } from '../log/compaction.ts';
import type { Settings } from '../options.ts';
import type { Replica } from '../replication/replica.ts';
import type { ReplicaManager } from '../replication/replica-manager.ts';
import type { Controller, PartitionState, Placed, Topic } from './controller.ts';
import { isInternal } from './topic-rules.ts';

/** A log is compacted well before the cluster's `retentionBytes` would cost it its oldest keys. */
const RETENTION_SHARE = 1 / 4;

interface CleanerHost {
  readonly settings: Settings;
  readonly clock: Clock;
  readonly controller: Controller;
  node(id: number): { readonly replicas: ReplicaManager } | undefined;
}

/** What is remembered of a replica of a compacted topic. Times are on the scale of the clock's `now()`. */
interface Watched {
  readonly watcher: () => void;
  /** When the first record came that has not been compacted. */
  dirtySince: number;
  /** When the first of its tombstones and markers may go. */
  expiresAt: number;
}

export const isCompactable = ({ name, settings }: Topic) => settings.compacted && !isInternal(name);

/**
 * Decides when a partition is compacted. Kafka leaves the newest segment alone, so a record is safe until its segment
 * would have been closed. Coordinators shorten their own logs.
 */
export class LogCleaner {
  readonly #cluster: CleanerHost;
  readonly #watched = new Map<Replica, Watched>();
  readonly #alarm: Alarm;
  #stopped = false;

  constructor(cluster: CleanerHost) {
    this.#cluster = cluster;
    this.#alarm = new Alarm(cluster.clock, () => this.#cleanWhatIsDue(), { background: true });
    cluster.controller.subscribe((topic, change) => {
      if (change === 'deleted' || change === 'configs') this.#forget(topic);
      if (change !== 'deleted' && change !== 'leaders' && isCompactable(topic)) this.#watch(topic);
    });
  }

  /** Compacts every replica of a partition in one step, so that they agree. */
  clean({ topic, state }: Placed): void {
    const { clock } = this.#cluster;
    const replicas = this.#replicasOf(topic, state);
    const inSync = this.#replicasOf(topic, state, state.isr);
    // A follower would learn the high watermark only with the next records.
    const leader = inSync.find(({ isLeader }) => isLeader);
    for (const { log } of inSync) log.raiseHighWatermark(leader?.log.highWatermark ?? 0);
    const rules = {
      wallTime: clock.wallTime(),
      minLagMs: topic.settings.minCompactionLagMs,
      deleteRetentionMs: topic.settings.deleteRetentionMs,
      sharedOffset: Math.min(...replicas.map(({ log }) => log.highWatermark)),
    };
    for (const replica of replicas) {
      compact(replica.log, rules);
      this.#startOver(replica);
    }
  }

  stop(): void {
    this.#stopped = true;
    this.#alarm.cancel();
  }

  #replicasOf(topic: Topic, state: PartitionState, nodes = state.replicas): Replica[] {
    return nodes.flatMap((id) => this.#cluster.node(id)?.replicas.get(topic, state.index) ?? []);
  }

  #watch(topic: Topic): void {
    for (const replica of topic.partitions.flatMap((state) => this.#replicasOf(topic, state))) {
      if (!this.#watched.has(replica)) this.#startOver(replica);
    }
  }

  #forget(topic: Topic): void {
    for (const [replica, { watcher }] of this.#watched) {
      if (replica.topic !== topic) continue;
      replica.watchers.delete(watcher);
      this.#watched.delete(replica);
    }
  }

  #startOver(replica: Replica): void {
    const { clock } = this.#cluster;
    const watcher = this.#watched.get(replica)?.watcher ?? (() => this.#schedule(replica));
    let horizon = Infinity;
    for (const each of replica.log.deleteHorizons.values()) horizon = Math.min(horizon, each);
    const expiresAt = clock.now() + horizon - clock.wallTime();
    this.#watched.set(replica, { watcher, dirtySince: Infinity, expiresAt });
    replica.watchers.add(watcher);
    watcher();
  }

  #schedule(replica: Replica): void {
    if (this.#stopped) return;
    const { clock, settings } = this.#cluster;
    const earliest = clock.now() + (this.#isCrowded(replica) ? 0 : settings.timing.cleanerBackoffMs);
    this.#alarm.ringBy(Math.max(this.#dueAt(replica), earliest));
  }

  #isCrowded({ log, topic }: Replica): boolean {
    // With a least lag a pass may free nothing, and must not be followed by another at once.
    if (topic.settings.minCompactionLagMs > 0) return false;
    const cleanableBytes = log.bytesBetween(log.firstDirtyOffset, log.lastStableOffset);
    return cleanableBytes >= this.#cluster.settings.retentionBytes * RETENTION_SHARE;
  }

  #dueAt(replica: Replica): number {
    const watched = this.#watched.get(replica);
    if (!watched) return Infinity;
    const { clock, settings } = this.#cluster;
    const { log, topic } = replica;
    const dirtyBytes = log.bytesBetween(log.firstDirtyOffset, log.lastStableOffset);
    if (dirtyBytes === 0) return watched.expiresAt;
    if (dirtyBytes >= settings.retentionBytes * RETENTION_SHARE) return 0;
    watched.dirtySince = Math.min(watched.dirtySince, clock.now());
    const { segmentBytes, segmentMs, minCleanableRatio, maxCompactionLagMs } = topic.settings;
    const closedAt = dirtyBytes >= segmentBytes ? 0 : watched.dirtySince + segmentMs;
    const isWorthIt = dirtyBytes >= log.sizeBytes * minCleanableRatio;
    return Math.min(
      watched.expiresAt,
      watched.dirtySince + maxCompactionLagMs,
      isWorthIt ? closedAt : Infinity,
    );
  }

  #cleanWhatIsDue(): void {
    const cleaned = new Set<PartitionState>();
    for (const replica of this.#watched.keys()) {
      if (cleaned.has(replica.state) || this.#dueAt(replica) > this.#cluster.clock.now()) {
        this.#schedule(replica);
      } else {
        cleaned.add(replica.state);
        this.clean(replica);
      }
    }
  }
}
