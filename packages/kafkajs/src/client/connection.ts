import { Cluster, type ClusterOptions } from '@x/net';
import { KafkaError } from '@x/protocol';
import { sleep, systemClock } from '@x/shared';
import type { Logger } from '../types/common.ts';
import type { KafkaConfig, RetryOptions } from '../types/config.ts';
import type { Payloads } from '../types/events.ts';
import { LONGEST_MS, misuse, toSetting } from './checks.ts';
import { Emitter } from './events.ts';
import { ignore } from './helpers.ts';
import { requestReporter } from './request-events.ts';
import { Retry } from './retry.ts';
import { toNativeSasl } from './sasl.ts';
import { toDialer } from './socket-factory.ts';
import { translate } from './translate.ts';

const DAY_MS = 86_400_000;

/** What a producer, consumer or admin adds to the options of its `Kafka`. */
export interface ClientConfig {
  retry?: RetryOptions;
  metadataMaxAge?: number;
  allowAutoTopicCreation?: boolean;
}

/** What every KafkaJS client has: sockets of its own, which can be closed and opened again, a logger and events. */
export class Connection {
  readonly logger: Logger;
  readonly emitter: Emitter;
  readonly retry: Retry;
  readonly #kafka: KafkaConfig;
  readonly #client: ClientConfig;
  #cluster: Cluster | undefined;
  #closed = new AbortController();

  constructor(
    kafka: KafkaConfig,
    client: ClientConfig,
    logger: Logger,
    events: Partial<Record<keyof Payloads, string>>,
  ) {
    this.#kafka = kafka;
    this.#client = client;
    this.logger = logger;
    this.emitter = new Emitter(events, logger);
    this.retry = new Retry(kafka.retry, client.retry);
  }

  /** Made on first use, and anew after `close`. */
  get cluster(): Cluster {
    this.#cluster ??= new Cluster(this.#options());
    return this.#cluster;
  }

  /** Aborts at the next `close`. */
  get closed(): AbortSignal {
    return this.#closed.signal;
  }

  /** Known once a broker has answered. */
  get clusterId(): string | undefined {
    return this.#cluster?.metadata().clusterId ?? undefined;
  }

  /** The time for one call with all its retries, in ms. */
  get deadlineMs(): number {
    return Math.min(this.retry.patienceMs + this.#requestTimeoutMs(), LONGEST_MS);
  }

  /**
   * Resolves when a broker has answered, trying for as long as `retry` allows. It begins once `after` has resolved, and
   * `onConnected` comes before the event.
   */
  connect(onConnected?: () => void, after?: Promise<void>): Promise<void> {
    const { signal } = this.#closed;
    const connecting: Promise<void> = this.#connect(signal, onConnected, after).catch((error) => {
      if (!signal.aborted) throw error;
      // Whoever awaits the call hears of it. If nobody does, the rejection must not end the process.
      connecting.catch(ignore);
      throw misuse('disconnect() was called before connect() had finished.');
    });
    return connecting;
  }

  async #connect(signal: AbortSignal, onConnected?: () => void, after?: Promise<void>): Promise<void> {
    if (after) await after;
    signal.throwIfAborted();
    const giveUpAt = systemClock.now() + this.retry.patienceMs;
    for (let retryCount = 0; ; retryCount++) {
      try {
        if (this.cluster.metadata().brokers.size === 0) await this.cluster.refreshMetadata({}, { signal });
        break;
      } catch (error) {
        const mayPass =
          error instanceof KafkaError && (error.retriable || error.code === 'CLUSTER_UNREACHABLE');
        const retryTime = Math.min(this.retry.pauseMs(retryCount), Math.ceil(giveUpAt - systemClock.now()));
        if (!signal.aborted) this.logger.error((error as Error).message, { retryCount });
        const rested =
          mayPass &&
          retryTime > 0 &&
          (await sleep(systemClock, retryTime, signal).then(
            () => true,
            () => false,
          ));
        if (!rested) throw translate(error, this.retry);
      }
    }
    onConnected?.();
    this.emitter.emit('CONNECT');
  }

  /** Closes the sockets, once `drained` has ended the work on them. Later calls get new ones. */
  async close(drained?: Promise<unknown>): Promise<void> {
    const cluster = this.#cluster;
    this.#cluster = undefined;
    this.#closed.abort();
    this.#closed = new AbortController();
    await drained;
    await cluster?.close({ signal: AbortSignal.abort() });
    this.emitter.emit('DISCONNECT');
  }

  #requestTimeoutMs(): number {
    const { enforceRequestTimeout, requestTimeout } = this.#kafka;
    return enforceRequestTimeout === false ? DAY_MS : Math.min(toSetting(requestTimeout, 30_000), DAY_MS);
  }

  #options(): ClusterOptions {
    const { brokers, ssl, sasl, socketFactory, connectionTimeout, authenticationTimeout } = this.#kafka;
    const { metadataMaxAge, allowAutoTopicCreation } = this.#client;
    const { logger, emitter } = this;
    const clientId = String(this.#kafka.clientId ?? 'kafkajs');
    const handshakeMs =
      toSetting(connectionTimeout, 8_000) + (sasl ? toSetting(authenticationTimeout, 10_000) : 0);
    return {
      brokers,
      clientId,
      onRequest: requestReporter(emitter, clientId),
      ...(socketFactory ? { dial: toDialer(socketFactory, ssl) } : { tls: ssl || undefined }),
      sasl: sasl ? toNativeSasl(sasl, logger) : undefined,
      connectTimeoutMs: Math.min(handshakeMs, LONGEST_MS),
      requestTimeoutMs: this.#requestTimeoutMs(),
      metadataMaxAgeMs: toSetting(metadataMaxAge, 300_000),
      autoCreateTopics: Boolean(allowAutoTopicCreation ?? true),
      // KafkaJS logs at INFO by default, which xkafka's own notes would clutter.
      logger: { ...logger, info: logger.debug },
    };
  }
}
