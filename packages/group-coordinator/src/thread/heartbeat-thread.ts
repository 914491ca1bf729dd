import type { Worker } from 'node:worker_threads';
import type { Timer } from '@x/protocol';
import { repeat, systemClock } from '@x/shared';
import { PULSE_MS, type Registration, type WorkerData } from './messages.ts';
import { execArgv, source } from './worker-program.ts';

/** A module of the application's, for `dial` or SASL, may have left a timer or a socket that keeps the worker running. */
const STOP_PATIENCE_MS = 60_000;

/** The one worker that sends heartbeats for the members of this process. It runs while there are any, and keeps no process alive. */
class HeartbeatThread {
  readonly members = new Set<(error: unknown) => void>();
  readonly #worker: Worker;
  readonly #timer: Timer;

  constructor() {
    const workerData: WorkerData = { pulse: new Int32Array(new SharedArrayBuffer(4)) };
    // With the parent's flags or NODE_OPTIONS, whatever the application preloads would run again.
    const { NODE_OPTIONS: _, ...env } = process.env;
    const threads = process.getBuiltinModule('node:worker_threads');
    this.#worker = new threads.Worker(source, {
      eval: true,
      execArgv,
      env,
      workerData,
      name: 'xkafka heartbeats',
    });
    this.#worker.on('error', (error) => {
      for (const onFailure of this.members) onFailure(error);
    });
    this.#worker.unref();
    this.#timer = repeat(systemClock, PULSE_MS, () => Atomics.add(workerData.pulse, 0, 1));
  }

  add(registration: Registration, onFailure: (error: unknown) => void): void {
    this.#worker.postMessage(registration, [registration.port]);
    this.members.add(onFailure);
  }

  stop(): void {
    this.#timer.cancel();
    // The worker ends by itself, since stopping it in the middle of a native call, such as Kerberos makes, can abort the process.
    this.#worker.postMessage(null);
    const overdue = systemClock.setTimer(STOP_PATIENCE_MS, () => void this.#worker.terminate(), {
      background: true,
    });
    this.#worker.once('exit', () => overdue.cancel());
  }
}

let running: HeartbeatThread | undefined;

/** Registers a member with the thread, and returns a function that removes it. Throws where no worker can be started. */
export function register(registration: Registration, onFailure: (error: unknown) => void): () => void {
  running ??= new HeartbeatThread();
  const thread = running;
  thread.add(registration, onFailure);
  return () => {
    if (!thread.members.delete(onFailure) || thread.members.size > 0) return;
    thread.stop();
    running = undefined;
  };
}
