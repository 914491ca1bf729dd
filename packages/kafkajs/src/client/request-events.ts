import type { SentRequest } from '@x/net';
import { applicationTime } from '@x/shared';
import type { Emitter } from './events.ts';

const WATCHING = ['REQUEST', 'REQUEST_TIMEOUT', 'FETCH_START', 'FETCH', 'HEARTBEAT'] as const;

interface Heartbeat {
  groupId: string;
  memberId: string;
  generationId: number;
}

/** Makes a cluster's `onRequest`, which reports its requests as KafkaJS's events while somebody listens. */
export function requestReporter(emitter: Emitter, clientId: string) {
  let requests = 0;
  return async ({ api, version, broker, body, queuedMs, ended }: SentRequest): Promise<void> => {
    if (!WATCHING.some((key) => emitter.wants(key))) return;
    const sentAt = applicationTime();
    const pendingDuration = Math.round(queuedMs);
    const nodeId = broker.id;
    const request = {
      clientId,
      broker: `${broker.host}:${broker.port}`,
      apiName: api.name,
      apiKey: api.key,
      apiVersion: version,
      correlationId: requests++,
      createdAt: sentAt - pendingDuration,
      sentAt,
      pendingDuration,
    };
    if (api.name === 'Fetch') emitter.emit('FETCH_START', { nodeId });
    const { reply, replyBytes, durationMs, error } = await ended;
    if (error?.code === 'REQUEST_TIMED_OUT') emitter.emit('REQUEST_TIMEOUT', request);
    if (error) return;
    const duration = Math.round(durationMs);
    emitter.emit('REQUEST', { ...request, duration, size: replyBytes });
    if (api.name === 'Heartbeat' && (reply as { errorCode: number }).errorCode === 0) {
      const { groupId, memberId, generationId } = body as Heartbeat;
      emitter.emit('HEARTBEAT', { groupId, memberId, groupGenerationId: generationId });
    }
    // KafkaJS 2 reports no batches here either.
    if (api.name === 'Fetch') emitter.emit('FETCH', { nodeId, numberOfBatches: 0, duration });
  };
}
