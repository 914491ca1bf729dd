// The heartbeat thread. It does nothing while the main thread's pulse goes on.
import { parentPort, workerData } from 'node:worker_threads';
import { HeartbeatSender } from './heartbeat-sender.ts';
import { type HeartbeatPlan, PULSE_MS, type Registration, type WorkerData } from './messages.ts';

const SILENT_AFTER_MS = 2 * PULSE_MS;

const { pulse } = workerData as WorkerData;
const senders = new Set<HeartbeatSender>();
let lastCount = Atomics.load(pulse, 0);
let lastPulseAt = performance.now();

parentPort?.on('message', (registration: Registration | null) => {
  if (!registration) return parentPort?.close();
  const { port, maxProcessingMs } = registration;
  const sender = new HeartbeatSender(maxProcessingMs, (report) => port.postMessage(report));
  senders.add(sender);
  port.on('message', (plan: HeartbeatPlan | null) => sender.renew(plan));
  port.on('close', () => {
    senders.delete(sender);
    sender.disconnect();
  });
});

// Only the ports keep the worker running.
setInterval(() => {
  const now = performance.now();
  const count = Atomics.load(pulse, 0);
  if (count !== lastCount) lastPulseAt = now;
  lastCount = count;
  const silentMs = now - lastPulseAt;
  if (silentMs < SILENT_AFTER_MS) return;
  for (const sender of senders) sender.beatIfDue(now, silentMs);
}, PULSE_MS).unref();
