// Tracers hook KafkaJS's private files by their paths. The build puts each file of ./hooked at such a path, where it must
// stand alone, so those files import only types. Every producer and consumer passes through them.
import type { Connection } from '../client/connection.ts';
import type { Consumer } from '../types/consumer.ts';
import type { Producer } from '../types/producer.ts';
import hookedConsumer from './hooked/consumer.ts';
import hookedProducer from './hooked/producer.ts';
import Runner from './hooked/runner.ts';

/** What tracers read of KafkaJS's private cluster object. */
function clusterOf(connection: Connection) {
  return {
    brokerPool: {
      get metadata() {
        const { clusterId } = connection;
        return clusterId ? { clusterId } : null;
      },
    },
  };
}

export function traceableProducer(producer: Producer, connection: Connection): Producer {
  return hookedProducer({ producer, cluster: clusterOf(connection) });
}

export function traceableConsumer(consumer: Consumer, connection: Connection): Consumer {
  const { run } = consumer;
  return hookedConsumer({
    consumer,
    start: (options) => run(new Runner({ ...options }).options),
    cluster: clusterOf(connection),
  });
}
