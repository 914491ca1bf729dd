// The addon aborts the whole process if a worker thread is stopped while it has a call under way, and a process that exits
// stops its workers. So the threads count their calls in shared memory, and the exit waits for them.

import { getEnvironmentData, isMainThread, setEnvironmentData } from 'node:worker_threads';
import { setImmediate } from '@x/shared';

const KEY = 'xkafka.kerberos.calls';
/** Places in the shared array. */
const CALLS = 0;
const EXITING = 1;
/** Longer than the Kerberos library waits for a KDC. Node's exit waits for its pool threads in any case. */
const EXIT_PATIENCE_MS = 60_000;

/** Call it on the main thread before the workers start, since they get the shared memory then. */
export function guardExit(): void {
  if (!isMainThread || getEnvironmentData(KEY)) return;
  const shared = new Int32Array(new SharedArrayBuffer(8));
  setEnvironmentData(KEY, shared);
  process.once('exit', () => {
    Atomics.store(shared, EXITING, 1);
    for (let calls = Atomics.load(shared, CALLS); calls > 0; calls = Atomics.load(shared, CALLS))
      if (Atomics.wait(shared, CALLS, calls, EXIT_PATIENCE_MS) === 'timed-out') return;
  });
}

/** Makes calls of the addon. In a worker whose process is exiting it makes none, and never settles. */
export async function guarded<T>(calls: () => Promise<T>): Promise<T> {
  const shared = getEnvironmentData(KEY) as Int32Array<SharedArrayBuffer> | undefined;
  if (isMainThread || !shared) return calls();
  const end = () => {
    Atomics.sub(shared, CALLS, 1);
    Atomics.notify(shared, CALLS);
  };
  Atomics.add(shared, CALLS, 1);
  if (Atomics.load(shared, EXITING)) return new Promise(end);
  // The promise settles while the addon's callback is still on the stack.
  return calls().finally(() => setImmediate(end));
}
