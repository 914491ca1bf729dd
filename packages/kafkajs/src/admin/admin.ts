import { Admin as NativeAdmin } from '@x/admin';
import type { Connection } from '../client/connection.ts';
import { ADMIN_EVENTS } from '../client/event-names.ts';
import { retriedIfMissing, translate } from '../client/translate.ts';
import type { Admin } from '../types/admin.ts';
import { aclMethods } from './acls.ts';
import { configMethods } from './configs.ts';
import { firstFailure } from './failures.ts';
import { groupMethods } from './groups.ts';
import { offsetMethods } from './offsets.ts';
import { topicMethods } from './topics.ts';

const RETRYING = ['deleteTopics', 'fetchTopicOffsets', 'fetchTopicOffsetsByTimestamp', 'deleteTopicRecords'];

export function createAdmin(connection: Connection): Admin {
  let current: NativeAdmin | undefined;
  const native = () =>
    (current ??= new NativeAdmin({ cluster: connection.cluster, timeoutMs: connection.deadlineMs }));
  const methods = {
    ...topicMethods(native, () => connection.deadlineMs),
    ...offsetMethods(native),
    ...groupMethods(native),
    ...configMethods(native),
    ...aclMethods(native),
  };
  const withKafkaJSErrors =
    (name: string, method: (...args: never[]) => Promise<unknown>) =>
    async (...args: never[]) => {
      try {
        return await method(...args);
      } catch (error) {
        const translated = translate(firstFailure(error), connection.retry);
        throw RETRYING.includes(name) ? retriedIfMissing(translated, connection.retry) : translated;
      }
    };
  const wrapped = Object.entries(methods).map(([name, method]) => [name, withKafkaJSErrors(name, method)]);
  return {
    ...(Object.fromEntries(wrapped) as typeof methods),
    connect: () => connection.connect(),
    disconnect() {
      const drained = current?.close();
      current = undefined;
      return connection.close(drained);
    },
    events: ADMIN_EVENTS,
    on: connection.emitter.on,
    logger: () => connection.logger,
  };
}
