// Exits while a worker thread authenticates without pause, as the heartbeat thread may when its process is told to stop.
import { once } from 'node:events';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { kerberos } from '@x/kerberos';

if (isMainThread) {
  const { moduleUrl } = kerberos({ principal: 'app', keytab: process.argv[2] });
  await once(new Worker(new URL(import.meta.url), { workerData: moduleUrl }), 'message');
  process.exit(0);
}
const { authenticate } = (await import(workerData)).default;
const exchange = async () => {
  setImmediate(() => parentPort.postMessage('has a ticket'));
  throw new Error('There is no broker.');
};
for (;;) await authenticate({ host: 'localhost', exchange }).catch(() => {});
