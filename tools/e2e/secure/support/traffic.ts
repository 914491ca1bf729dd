import { inspect } from 'node:util';
import { Consumer } from '@x/consumer';
import { ConsumerGroup } from '@x/group-coordinator';
import { onEvent } from '@x/net';
import { Producer } from '@x/producer';
import { serde } from '@x/protocol';
import { expect, range, uniqueName, until } from '@x/testkit/fixtures';

/**
 * Produces and consumes until `finish`, which checks that no send failed and that every record came once, in order.
 * `failures` has the error of each connection that ended.
 */
export async function startTraffic({ connect, own }, topic, options) {
  const clientId = uniqueName('client');
  const [failures, logged, received] = [[], [], []];
  own(
    onEvent(
      'xkafka:net:connection',
      (event) => event.clientId === clientId && event.error && failures.push(event.error),
    ),
  );
  const log = (line) => logged.push(line);
  const logger = { debug: log, info: log, warn: log, error: log };
  // A broker's first handshakes are slow on a busy machine.
  const cluster = connect({ ...options, clientId, logger, connectTimeoutMs: 60_000 });
  const producer = own(new Producer({ cluster, value: serde.int32 }));
  const consumer = own(
    new Consumer({ cluster, group: new ConsumerGroup({ id: clientId }), value: serde.int32 }),
  );
  consumer.subscribe([topic]);
  const running = consumer.run(({ value }) => void received.push(value));
  let sent = 0;
  let isOver = false;
  const sending = (async () => {
    while (!isOver) {
      await Promise.all(range(3).map(() => producer.send({ topic, value: sent++ })));
      await until(() => received.length >= sent);
    }
  })();
  const waitFor = (condition) => Promise.race([running, sending, until(condition)]);
  /** Resolves when records that are sent from now on have come. */
  const flows = () => {
    const target = sent + 3;
    return waitFor(() => received.length >= target);
  };
  await flows();
  return {
    logged,
    waitFor,
    flows,
    refusedWith: (pattern) => waitFor(() => failures.some(({ message }) => pattern.test(message))),
    async finish(...secrets) {
      await flows();
      isOver = true;
      await sending;
      await consumer.close();
      await running;
      expect(received).toEqual(range(sent));
      const shown = inspect([failures, logged, cluster], { depth: null, maxArrayLength: null });
      for (const secret of secrets) expect(shown).not.toContain(secret);
    },
  };
}
