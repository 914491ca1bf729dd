import { ShareGroup } from '@x/group-coordinator';
import { Cluster } from '@x/net';
import { ShareConsumer } from '@x/share-consumer';

const [id, topic] = process.argv.slice(2);
const cluster = new Cluster({ brokers: process.env.KAFKA_BROKERS.split(',') });
const consumer = new ShareConsumer({ cluster, group: new ShareGroup({ id }) });
consumer.subscribe([topic]);
process.once('SIGTERM', () => consumer.close({ signal: AbortSignal.timeout(200) }));
await consumer
  .run(
    ({ offset }) => {
      console.log(JSON.stringify({ name: 'started', offset }));
      return new Promise(() => {});
    },
    { concurrency: 3 },
  )
  .catch(({ code }) => console.log(JSON.stringify({ name: 'ended', code })));
