import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { onEvent } from '@x/net';
import { Producer } from '@x/producer';
import type { HandlerContext } from '@x/protocol';
import { DeadLetters, RetryTopics } from '@x/retry';
import type { Order } from '../history.ts';
import { ATTEMPTS, fails, natureOf } from '../natures.ts';
import { idOf, topicOf } from '../payload.ts';
import { BEATS, TOPICS } from '../plan.ts';
import { CONCURRENCY, groupMember, noteDone, type Raw, shareMember, type Tenures } from './consumers.ts';
import type { Context } from './context.ts';

/** Reads both topics by `run` or `runBatches`, with retries and a recovery, while records fail as their nature has it. */
export async function failingReader(context: Context): Promise<void> {
  const { plan, cluster, history, random, stop } = context;
  const { beatMs } = plan;
  await using producer = new Producer({ cluster, deliveryTimeoutMs: BEATS.delivery * beatMs });
  const recovery =
    plan.failures === 'retry-topics'
      ? new RetryTopics({ producer, delaysMs: [Math.ceil(beatMs / 2), 2 * beatMs] })
      : new DeadLetters({ producer });
  const value = {
    deserialize(bytes: Buffer) {
      if (random.chance(0.002)) throw Object.assign(new Error('The registry is away.'), { retriable: true });
      if (natureOf(idOf(bytes)) === 'undecodable') throw new Error('It is no record of ours.');
      return bytes;
    },
  };
  using _failures = onEvent('xkafka:consumer:failure', ({ record, outcome }) => {
    const { partition, offset } = record;
    const id = idOf(record.value);
    if (outcome === 'dead-letter' || outcome === 'retry-topic')
      history.add({
        type: 'forwarded',
        to: outcome,
        id,
        topic: topicOf(record.topic, id),
        partition,
        offset,
      });
  });
  const options = {
    concurrency: CONCURRENCY,
    retry: { attempts: ATTEMPTS, minDelayMs: Math.ceil(beatMs / 200), maxDelayMs: Math.ceil(beatMs / 50) },
    rateLimit: random.pick([undefined, { perSecond: plan.rate * 20 }]),
  };

  async function handle(
    records: readonly Raw[],
    { attempt, stopping }: HandlerContext,
    order: Order,
    tenures?: Tenures,
  ) {
    if (random.chance(0.02)) await sleep(random.between(0, beatMs / 20), undefined, { signal: stopping });
    const failed = records.find((record) => fails(natureOf(idOf(record.value)), attempt));
    if (failed) throw new Error(`${idOf(failed.value)} has failed on attempt ${attempt}.`);
    // What comes from a retry topic keeps no order, and may be with another member than its partition is.
    const isLate = attempt > ATTEMPTS;
    for (const record of records)
      noteDone(context, record, isLate ? 'none' : order, isLate ? undefined : tenures);
  }

  function start(): { close(): Promise<void>; run: Promise<void> } {
    if (plan.protocol === 'share') {
      const consumer = shareMember(context, { recovery, value });
      consumer.subscribe(TOPICS);
      const run = consumer.run((record, _, told) => handle([record], told, 'none'), options);
      return { close: () => consumer.close(), run };
    }
    const { consumer, tenures } = groupMember(context, {}, { recovery, value });
    const orderBy = random.pick(['batches', 'batches', 'partition', 'key', 'key', 'none'] as const);
    history.add({ type: 'note', text: `handles in order of ${orderBy}` });
    consumer.subscribe(TOPICS);
    const run =
      orderBy === 'batches'
        ? consumer.runBatches(({ records }, _, told) => handle(records, told, 'partition', tenures()), {
            ...options,
            maxRecords: random.pick([5, 100]),
            maxWaitMs: random.pick([0, Math.ceil(beatMs / 4)]),
          })
        : consumer.run((record, _, told) => handle([record], told, orderBy, tenures()), {
            ...options,
            orderBy,
          });
    return { close: () => consumer.close(), run };
  }

  const { run, close } = start();
  await Promise.all([run, once(stop, 'abort').then(close)]);
}
