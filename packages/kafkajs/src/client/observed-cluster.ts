import { Cluster, type ClusterOptions } from '@x/net';
import {
  type Api,
  KafkaError,
  type Lane,
  type Reply,
  type RequestBody,
  type Requester,
  type RequestOptions,
  type Target,
} from '@x/protocol';
import { applicationTime, queueMicrotask } from '@x/shared';
import type { Payloads } from '../types/events.ts';
import type { Emitter } from './events.ts';
import { brokerIn } from './translate.ts';

const WATCHING = ['REQUEST', 'REQUEST_TIMEOUT', 'FETCH_START', 'FETCH', 'HEARTBEAT'] as const;

/** A cluster that reports its requests as KafkaJS's events, while somebody listens. */
export class ObservedCluster extends Cluster {
  readonly #emitter: Emitter;
  #requests = 0;

  constructor(options: ClusterOptions, emitter: Emitter) {
    super(options);
    this.#emitter = emitter;
  }

  override send<Request, Response>(
    target: Target,
    api: Api<Request, Response>,
    body: RequestBody<Request>,
    options?: RequestOptions,
  ): Promise<Reply<Response>> {
    return this.#observe((...args) => super.send(...args))(target, api, body, options);
  }

  override lane(purpose: string): Lane {
    const lane = super.lane(purpose);
    return {
      send: this.#observe(lane.send.bind(lane)),
      post: lane.post.bind(lane),
      close: () => lane.close(),
    };
  }

  #observe(send: Requester['send']): Requester['send'] {
    const emitter = this.#emitter;
    return (target, api, body, options) => {
      if (!WATCHING.some((key) => emitter.wants(key))) return send(target, api, body, options);
      const sentAt = applicationTime();
      const nodeId = typeof target === 'object' && 'broker' in target ? target.broker : -1;
      const { clientId } = this;
      const request = { clientId, apiName: api.name, apiKey: api.key, apiVersion: api.maxVersion };
      const times = { correlationId: this.#requests++, createdAt: sentAt, sentAt, pendingDuration: 0 };
      let size = 0;
      const response = {
        encode: api.response.encode,
        decode(bytes: Buffer, version: number) {
          size = bytes.length;
          return api.response.decode(bytes, version);
        },
      };
      const reply = send(target, { ...api, response }, body, options);
      if (api.name === 'Fetch') queueMicrotask(() => emitter.emit('FETCH_START', { nodeId }));
      reply.then(
        ({ broker: { host, port }, version: apiVersion, body: answer }) => {
          const duration = applicationTime() - sentAt;
          emitter.emit('REQUEST', {
            ...request,
            ...times,
            apiVersion,
            broker: `${host}:${port}`,
            duration,
            size,
          });
          if (api.name === 'Heartbeat' && (answer as { errorCode: number }).errorCode === 0)
            emitter.emit('HEARTBEAT', heartbeatOf(body, apiVersion));
          // KafkaJS 2 reports no batches here either.
          if (api.name === 'Fetch') emitter.emit('FETCH', { nodeId, numberOfBatches: 0, duration });
        },
        (error) => {
          if (error instanceof KafkaError && error.code === 'REQUEST_TIMED_OUT')
            emitter.emit('REQUEST_TIMEOUT', { ...request, ...times, broker: brokerIn(error) ?? '' });
        },
      );
      return reply;
    };
  }
}

function heartbeatOf(body: unknown, version: number): Payloads['HEARTBEAT'] {
  const sent: { groupId: string; memberId: string; generationId: number } =
    typeof body === 'function' ? body(version) : body;
  return { groupId: sent.groupId, memberId: sent.memberId, groupGenerationId: sent.generationId };
}
