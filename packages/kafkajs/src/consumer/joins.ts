import { ConsumerGroup, type ReceivedAssignment } from '@x/group-coordinator';
import { deferred, ignore, toAssignment } from '../client/helpers.ts';
import { toAssignor } from './assigners.ts';
import type { RunContext } from './run-context.ts';

/** How long a join waits to learn where its partitions start, in ms. */
const POSITIONS_MS = 2_000;

/** Follows a consumer's rebalances through its assignors, and reports them as KafkaJS's events. */
export class Joins {
  readonly group: ConsumerGroup;
  /** Resolves after the first `GROUP_JOIN`. */
  readonly first = deferred();
  /** Undefined until the group has been joined. */
  latest: ReceivedAssignment | undefined;
  /** Set from a join until just after its `GROUP_JOIN`. No handler may start meanwhile. */
  announcing: Promise<void> | undefined;
  readonly #run: RunContext;
  /** Unset between rebalances. */
  #joiningSince: number | undefined;
  #rebalances = 0;

  constructor(run: RunContext) {
    const { settings, assigners, topics } = run.plan;
    this.#run = run;
    this.#joiningSince = this.#run.clock.now();
    const host = {
      topics: [...topics.keys()],
      logger: run.connection.logger,
      joining: () => this.noteRebalance(),
      synced: (assignment: ReceivedAssignment, protocol: string) => void this.#synced(assignment, protocol),
    };
    const assignors = assigners.map((assigner) => toAssignor(assigner, host));
    this.group = new ConsumerGroup({ ...settings.group, assignors });
  }

  /** As events name the member. */
  get identity(): { groupId: string; memberId: string; groupGenerationId: number } {
    const { memberId = '', generation = -1 } = this.latest ?? {};
    return { groupId: this.group.id, memberId, groupGenerationId: generation };
  }

  get isStable(): boolean {
    return this.#joiningSince === undefined;
  }

  noteRebalance(): void {
    this.#rebalances++;
    if (this.#joiningSince !== undefined || !this.#run.isRunning) return;
    this.#joiningSince = this.#run.clock.now();
    const { groupId, memberId } = this.identity;
    this.#run.logger.warn('The group is rebalancing', { groupId, memberId });
    this.#run.connection.emitter.emit('REBALANCING', { groupId, memberId });
  }

  async #synced(assignment: ReceivedAssignment, protocol: string): Promise<void> {
    const rebalances = this.#rebalances;
    const { promise, resolve } = deferred();
    this.latest = assignment;
    this.announcing = promise;
    // Programs write as soon as they hear of the join. A partition that found its end after that would skip the writes.
    await this.#run.native.ready({ timeoutMs: POSITIONS_MS }).catch(ignore);
    for (const owned of this.#run.owned.values()) owned.takePassed();
    if (rebalances === this.#rebalances && this.#run.isRunning) this.#announce(assignment, protocol);
    // Handlers wait one more turn, so that a seek or pause which follows `await run()` comes before the first message.
    this.#run.clock.setTimer(0, () => {
      if (this.announcing === promise) this.announcing = undefined;
      resolve();
    });
  }

  #announce(assignment: ReceivedAssignment, groupProtocol: string): void {
    const { emitter, logger } = this.#run.connection;
    const { groupId, memberId, generation: generationId, leaderId, partitions } = assignment;
    const subscribed = this.#run.plan.topics;
    const assignedTopics = [...new Set(partitions.map(({ topic }) => topic))];
    const topicsNotSubscribed = assignedTopics.filter((topic) => !subscribed.has(topic));
    if (topicsNotSubscribed.length > 0) {
      const topics = { assignedTopics, topicsSubscribed: [...subscribed.keys()], topicsNotSubscribed };
      emitter.emit('RECEIVED_UNSUBSCRIBED_TOPICS', { groupId, generationId, memberId, ...topics });
    }
    const now = this.#run.clock.now();
    const payload = {
      groupId,
      memberId,
      leaderId,
      isLeader: leaderId === memberId,
      memberAssignment: toAssignment(partitions.filter(({ topic }) => subscribed.has(topic))),
      groupProtocol,
      duration: Math.round(now - (this.#joiningSince ?? now)),
    };
    this.#joiningSince = undefined;
    emitter.emit('GROUP_JOIN', payload);
    logger.namespace('ConsumerGroup').info('Consumer has joined the group', payload);
    this.first.resolve();
  }
}
