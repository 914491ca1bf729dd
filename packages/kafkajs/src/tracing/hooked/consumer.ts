import type { Consumer } from '../../types/consumer.ts';

interface Parts {
  consumer: Consumer;
  start: Consumer['run'];
  cluster: unknown;
}

/**
 * dd-trace and OpenTelemetry wrap this, to learn which cluster a consumer belongs to. Sentry rewrites the async function
 * that is named `run` here.
 */
export default function createConsumer({ consumer, start }: Parts): Consumer {
  const run: Consumer['run'] = async (options) => start(options);
  return Object.assign(consumer, { run });
}
