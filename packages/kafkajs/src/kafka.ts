import { createAdmin } from './admin/admin.ts';
import { Connection } from './client/connection.ts';
import { ADMIN_EVENTS, CONSUMER_EVENTS, PRODUCER_EVENTS } from './client/event-names.ts';
import { createLogger } from './client/logger.ts';
import { createConsumer } from './consumer/consumer.ts';
import type { Lifecycle } from './consumer/lifecycle.ts';
import { createProducer } from './producer/producer.ts';
import { traceableConsumer, traceableProducer } from './tracing/traceable.ts';
import type { Admin, AdminConfig } from './types/admin.ts';
import type { Logger } from './types/common.ts';
import type { KafkaConfig } from './types/config.ts';
import type { Consumer, ConsumerConfig } from './types/consumer.ts';
import type { Producer, ProducerConfig } from './types/producer.ts';

interface State {
  readonly config: KafkaConfig;
  readonly logger: Logger;
  /** The running consumers, with their group ids. */
  readonly consumers: Map<Lifecycle, string>;
}

// Private fields would make the type nominal, which refuses the stand-ins that programs' tests use, and would
// break behind the proxies of DI containers.
const STATE = Symbol('state');
const stateOf = (kafka: Kafka) => (kafka as unknown as { [STATE]: State })[STATE];

/** Holds the settings that its producers, consumers and admins share. Each of those has sockets of its own. */
export class Kafka {
  constructor(config: KafkaConfig) {
    const logger = createLogger(config.logLevel, config.logCreator);
    const state: State = { config: { ...config }, logger, consumers: new Map() };
    // Not enumerable, so that logging the client shows no credential.
    Object.defineProperty(this, STATE, { value: state });
  }

  producer(options: ProducerConfig = {}): Producer {
    const { config, logger, consumers } = stateOf(this);
    const connection = new Connection(config, options, logger.namespace('Producer'), PRODUCER_EVENTS);
    const producer = createProducer(connection, options, (groupId, offsets) => {
      for (const [{ session }, id] of consumers) if (id === groupId) session?.commits.noteCommitted(offsets);
    });
    return traceableProducer(producer, connection);
  }

  consumer(options: ConsumerConfig): Consumer {
    const { config, logger, consumers } = stateOf(this);
    const own = { ...options };
    const connection = new Connection(config, own, logger.namespace('Consumer'), CONSUMER_EVENTS);
    return traceableConsumer(createConsumer(connection, own, consumers), connection);
  }

  admin({ retry }: AdminConfig = {}): Admin {
    const { config, logger } = stateOf(this);
    return createAdmin(
      new Connection(
        config,
        { retry, allowAutoTopicCreation: false },
        logger.namespace('Admin'),
        ADMIN_EVENTS,
      ),
    );
  }

  logger(): Logger {
    return stateOf(this).logger;
  }
}
