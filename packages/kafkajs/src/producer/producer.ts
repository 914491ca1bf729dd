import type { ProducerOptions } from '@x/producer';
import { invalid, misuse, toSetting } from '../client/checks.ts';
import type { Connection } from '../client/connection.ts';
import { PRODUCER_EVENTS } from '../client/event-names.ts';
import { ignore } from '../client/helpers.ts';
import { translating } from '../client/translate.ts';
import { KafkaJSError } from '../errors.ts';
import type { Producer, ProducerBatch, ProducerConfig, Transaction } from '../types/producer.ts';
import { toCompression } from './compression.ts';
import { Partitioners } from './partitioners.ts';
import { checkTopicMessages } from './records.ts';
import { senderOf } from './sender.ts';
import { beginTransaction, type TransactionHost } from './transaction.ts';
import { type Outlet, Writer } from './writer.ts';

/** KafkaJS takes `acks` with each send, and a transactional producer also sends outside transactions. */
type Mode = -1 | 0 | 1 | 'transactional';

export function createProducer(
  connection: Connection,
  config: ProducerConfig,
  committed: TransactionHost['committed'],
): Producer {
  const { retry } = connection;
  const { idempotent, transactionalId, transactionTimeout } = config;
  if (idempotent && retry.retries < 1)
    throw misuse('An idempotent producer needs retry.retries of 1 or more.');
  const partitioner = (config.createPartitioner ?? Partitioners.DefaultPartitioner)();
  const writers = new Map<Mode, Writer>();
  let isConnected = false;
  let disconnecting: Promise<void> | undefined;
  let beginning: Promise<Transaction> | undefined;
  let latest: Transaction | undefined;

  function optionsFor(mode: Mode): Partial<ProducerOptions> {
    if (mode === 'transactional')
      return { transactionalId, transactionTimeoutMs: toSetting(transactionTimeout, 60_000) };
    if (mode !== -1) return { acks: mode };
    // KafkaJS is not idempotent unless asked, so by default it can write to a topic with an old message format.
    return { idempotent: idempotent || idempotent === false ? Boolean(idempotent) : 'where-supported' };
  }

  function writerFor(mode: Mode): Writer {
    if (disconnecting) throw misuse('The producer is disconnecting, and takes no more messages.');
    if (!isConnected) throw new KafkaJSError('The producer is disconnected');
    let writer = writers.get(mode);
    if (!writer) {
      const { cluster, deadlineMs: deliveryTimeoutMs } = connection;
      // A topic that a broker creates on demand takes a while to get its leaders.
      const missingTopicWaitMs = Math.max(
        2_000,
        config.allowAutoTopicCreation === false ? 0 : Math.min(retry.patienceMs, 10_000),
      );
      writer = new Writer(
        { ...optionsFor(mode), cluster, deliveryTimeoutMs, missingTopicWaitMs },
        partitioner,
      );
      writers.set(mode, writer);
    }
    return writer;
  }

  async function write(
    { topicMessages = [], acks: given, compression }: ProducerBatch,
    transaction?: Outlet,
  ) {
    checkTopicMessages(topicMessages);
    const acks = Number(given ?? -1);
    if (acks !== -1 && acks !== 0 && acks !== 1) throw invalid('acks', acks, '-1, 0 or 1');
    if (acks !== -1 && (idempotent || transaction))
      throw invalid('acks', acks, '-1 for an idempotent producer or a transaction');
    const writer = writerFor(transaction ? 'transactional' : acks);
    const written = await writer.write(topicMessages, toCompression(compression), transaction);
    return acks === 0 ? [] : written;
  }

  async function transaction(): Promise<Transaction> {
    if (!transactionalId) throw misuse('Transactions need a producer with the option "transactionalId".');
    if (beginning || latest?.isActive())
      throw misuse('The producer has an open transaction. Commit or abort that first.');
    beginning = beginTransaction({ writer: writerFor('transactional'), retry, write, committed });
    try {
      latest = await beginning;
      return latest;
    } finally {
      beginning = undefined;
    }
  }

  async function drain(closing: Writer[]): Promise<void> {
    await beginning?.catch(ignore);
    if (latest?.isActive()) await latest.abort().catch(ignore);
    await Promise.all(closing.map((writer) => writer.close()));
  }

  return {
    ...senderOf(retry, write),
    transaction: translating(retry, transaction),
    connect: () =>
      connection.connect(() => {
        isConnected = true;
      }, disconnecting),
    disconnect() {
      isConnected = false;
      disconnecting ??= connection.close(drain([...writers.values()])).finally(() => {
        disconnecting = undefined;
      });
      writers.clear();
      return disconnecting;
    },
    isIdempotent: () => idempotent ?? false,
    events: PRODUCER_EVENTS,
    on: connection.emitter.on,
    logger: () => connection.logger,
  };
}
