import { Admin } from '@x/admin';
import { describeGroup } from '../admin/groups.ts';
import { checkList, checkName, misuse, toInteger, toPosition } from '../client/checks.ts';
import type { Connection } from '../client/connection.ts';
import { CONSUMER_EVENTS } from '../client/event-names.ts';
import { nest } from '../client/helpers.ts';
import { translating } from '../client/translate.ts';
import type { Consumer, ConsumerConfig } from '../types/consumer.ts';
import { PartitionAssigners } from './assigners.ts';
import { clusterView } from './cluster-view.ts';
import type { ConsumerRun } from './consumer-run.ts';
import { Lifecycle } from './lifecycle.ts';
import { toNativeOffset } from './offsets.ts';
import { toSettings } from './settings.ts';
import { awaitTopics, matchTopics, splitSubscription } from './subscription.ts';

/** `running` holds the consumers of one `Kafka` that are in their group, for its transactions to report commits to. */
export function createConsumer(
  connection: Connection,
  config: ConsumerConfig,
  running: Map<Lifecycle, string>,
): Consumer {
  const { retry, logger } = connection;
  const { groupId, partitionAssigners = [PartitionAssigners.roundRobin] } = config;
  checkName('groupId', groupId);
  const settings = toSettings(config);
  const cluster = clusterView(connection);
  const assigners = partitionAssigners.map((create) => create({ groupId, logger, cluster }));
  const topics = new Map<string, boolean>();
  /** The patterns that are being looked up, for a `run` that follows a `subscribe` which was not awaited. */
  const matching = new Set<Promise<unknown>>();
  /** The latest `disconnect`, for a `run` that follows one which was not awaited. */
  let leaving: Promise<void> | undefined;
  const lifecycle = new Lifecycle(connection, groupId, () => ({
    settings,
    assigners,
    topics: new Map(topics),
    // KafkaJS gives a consumer that has no `retry` of its own five retries, whatever its `Kafka` says.
    retry: config.retry ? retry : retry.with({ retries: 5 }),
  }));

  function session(): ConsumerRun {
    if (lifecycle.session) return lifecycle.session;
    throw misuse('The consumer is not running. Call run() first.');
  }

  /** A seek or a pause that follows a waiting `run` must not go to the session that is ending. */
  function steered(): ConsumerRun {
    if (lifecycle.isStarting) throw misuse('The consumer is not running yet. Await run() first.');
    return session();
  }

  function setPaused(targets: Parameters<Consumer['pause']>[0], paused: boolean): void {
    checkList('topics', targets);
    const checked = targets.map((target) => {
      checkName('topic', target?.topic);
      if (target.partitions !== undefined) checkList('partitions', target.partitions);
      return {
        topic: target.topic,
        partitions: target.partitions?.map((each) => toInteger('partition', each)),
      };
    });
    const active = steered();
    for (const { topic, partitions } of checked) active.setPaused(topic, partitions, paused);
  }

  async function subscribe(subscription: Parameters<Consumer['subscribe']>[0]): Promise<void> {
    if (lifecycle.session) throw misuse('Cannot subscribe to topic while consumer is running');
    const { closed } = connection;
    const { names, patterns } = splitSubscription(subscription);
    // As in KafkaJS, the topics count at once, and even if the call then fails. They are read once they exist.
    const add = (found: string[]) => {
      for (const name of found) topics.set(name, Boolean(subscription.fromBeginning));
    };
    add(names);
    try {
      if (patterns.length > 0) {
        const matched = matchTopics(connection, patterns).then(add);
        matching.add(matched);
        await matched.finally(() => matching.delete(matched));
      }
      if (!closed.aborted) await awaitTopics(connection, names, config.allowAutoTopicCreation ?? true);
    } catch (error) {
      // A call that `disconnect` has overtaken was not awaited, so its rejection would end the process.
      if (!closed.aborted) throw error;
    }
  }

  async function stop(): Promise<void> {
    await lifecycle.stop();
    if (!lifecycle.session && !lifecycle.isStarting) running.delete(lifecycle);
  }

  return {
    connect: () => connection.connect(),
    disconnect() {
      leaving = stop().then(() => connection.close());
      return leaving;
    },
    subscribe: translating(retry, subscribe),
    run: translating(retry, async (options = {}) => {
      if (lifecycle.session && !lifecycle.isStopping)
        return logger.warn('run() was called on a consumer that is running already', { groupId });
      if (!options.eachMessage && !options.eachBatch)
        logger.warn('run() was given neither eachMessage nor eachBatch, so no message will be handled', {
          groupId,
        });
      running.set(lifecycle, groupId);
      const earlier = [...matching, ...(lifecycle.session ? [lifecycle.stop(), leaving] : [])];
      await lifecycle.run({ ...options }, earlier.length > 0 ? Promise.allSettled(earlier) : undefined);
    }),
    stop,
    commitOffsets: translating(retry, async (offsets = []) => {
      checkList('offsets', offsets);
      const checked = offsets.map(toNativeOffset);
      const { joins, commits, isRunning, owned } = session();
      // A program that has not awaited `run` or `stop` can get here outside the group, where KafkaJS does nothing.
      if (joins.latest && (isRunning || owned.size > 0)) await commits.commit(checked);
      else
        logger.warn('commitOffsets() has no effect before the consumer has joined, or as it leaves', {
          groupId,
        });
    }),
    seek({ topic, partition, offset }) {
      checkName('topic', topic);
      const target = { topic, partition: toInteger('partition', partition) };
      const position = toPosition(offset);
      steered().seek(target, position);
    },
    pause: (targets = []) => setPaused(targets, true),
    resume: (targets = []) => setPaused(targets, false),
    paused() {
      const owned = [...(lifecycle.session?.owned.values() ?? [])];
      return nest(
        owned.filter(({ paused }) => paused),
        ({ partition }) => partition,
      );
    },
    describeGroup: translating(retry, () => {
      const admin = new Admin({ cluster: connection.cluster, timeoutMs: connection.deadlineMs });
      return describeGroup(admin, groupId).finally(() => admin.close());
    }),
    events: CONSUMER_EVENTS,
    on: connection.emitter.on,
    logger: () => logger,
  };
}
