import { type Batch, Consumer } from '@x/consumer';
import { ConsumerGroup } from '@x/group-coordinator';
import type { ProducerRecord } from '@x/producer';
import { type Abortable, type AnyTopic, type ConsumerRecord, KafkaError } from '@x/protocol';
import { checkOptions, invalidOption, type Rules, rule } from '@x/shared';
import { type AnyProducer, checkProducer, forward, PRODUCER_RULE, placeIn } from './forward.ts';
import { readDeadLetter, withoutFailure } from './headers.ts';

const OWNER = 'replayDeadLetters';

export interface ReplayOptions extends Abortable {
  /** Writes the records. The dead letters are read from its cluster. */
  producer: AnyProducer;
  /** The dead-letter topic. */
  topic: string | AnyTopic;
  /** Where the records go. A group's retry topic has them handled by that group alone. Default: each one's own topic. */
  to?: string | AnyTopic | undefined;
  /** The group that remembers which dead letters have been replayed. Default: `TOPIC.replay`. */
  group?: string | undefined;
  /** By partition, the offset before which the replay stops. A partition that has none is left alone. Default: the end. */
  before?: Readonly<Record<number, number>> | undefined;
}

const RULES: Rules<ReplayOptions> = {
  producer: PRODUCER_RULE,
  topic: rule.required(rule.either(rule.string, rule.typedTopic)),
  to: rule.either(rule.string, rule.typedTopic),
  group: rule.string,
  before: rule.custom(
    'an object of offsets by partition, such as { 0: 120 }',
    (value) =>
      rule.object.accepts(value) &&
      Object.entries(value as object).every(
        ([key, offset]) => /^\d+$/.test(key) && rule.integer(0).accepts(offset),
      ),
  ),
  signal: rule.signal,
};

/**
 * Sends again the dead letters that have not been replayed before, up to the present end of their topic, and resolves
 * to how many those were. A replay that `signal` has ended goes on from there the next time.
 */
export async function replayDeadLetters(options: ReplayOptions): Promise<{ count: number }> {
  checkOptions(OWNER, options, RULES);
  const topic = nameOf(options.topic);
  const to = options.to && nameOf(options.to);
  const { producer, group: id = `${topic}.replay`, before, signal } = options;
  checkProducer(OWNER, producer);
  if (to === topic)
    throw invalidOption(OWNER, 'option "to" must be another topic than the dead letters\' own.');

  let count = 0;
  const replay = async ({ partition, records: all }: Batch) => {
    const records = before ? all.filter(({ offset }) => offset < (before[partition] ?? 0)) : all;
    if (records.length === 0) return;
    const copies: ProducerRecord[] = [];
    for (const letter of records) {
      const copy = await copyOf(letter, options);
      if (!copy) break;
      copies.push(copy);
    }
    await forward(producer, copies);
    count += copies.length;
    const last = records[copies.length - 1];
    if (before && last) await consumer.commit([{ topic, partition, offset: last.offset + 1 }]);
    const stray = records[copies.length];
    if (!stray) return;
    for (const letter of records.slice(0, copies.length)) consumer.done(letter);
    throw noOrigin(stray);
  };
  const consumer = new Consumer({
    cluster: producer.cluster,
    group: new ConsumerGroup({ id }),
    stopAt: 'end',
    // An automatic commit would pass the records that `before` leaves out.
    autoCommit: !before,
  });
  try {
    consumer.subscribe([topic]);
    await consumer.runBatches(replay, { signal });
  } catch (error) {
    throw error instanceof KafkaError && error.code === 'HANDLER_FAILED' ? error.cause : error;
  } finally {
    await consumer.close();
  }
  return { count };
}

/** Undefined if there is no telling where the record should go. */
async function copyOf(
  letter: ConsumerRecord,
  { producer, to }: ReplayOptions,
): Promise<ProducerRecord | undefined> {
  const original = readDeadLetter(letter)?.record;
  const topic = to ? nameOf(to) : original?.topic;
  if (topic === undefined) return undefined;
  const headers = topic === original?.topic ? original.headers : withoutFailure(letter.headers);
  const toPartition = await placeIn(producer, topic, (original ?? letter).partition);
  return { topic, toPartition, key: letter.key, value: letter.value, headers };
}

function nameOf(topic: string | AnyTopic): string {
  return typeof topic === 'string' ? topic : topic.name;
}

function noOrigin({ topic, partition, offset }: ConsumerRecord): KafkaError {
  return new KafkaError(
    'INVALID_RECORD',
    `The record of topic "${topic}", partition ${partition}, offset ${offset} is no dead letter: its headers name no ` +
      'original topic. Check the topic, or say where such records go with the option "to".',
    { topic, partition, offset },
  );
}
