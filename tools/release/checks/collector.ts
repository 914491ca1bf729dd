import { once } from 'node:events';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';

export interface Span {
  id: string;
  parent?: string | undefined;
  links: string[];
  name: string;
  facts: Record<string, unknown>;
}

interface DatadogSpan {
  span_id: bigint;
  parent_id: bigint;
  name: string;
  resource: string;
  service: string;
  error: number;
  meta: Record<string, string>;
  metrics: Record<string, number>;
}

interface SentrySpan {
  span_id: string;
  parent_span_id?: string;
  name: string;
  status: string;
  links?: { span_id: string }[];
  attributes: Record<string, { value: unknown }>;
}

function fromDatadog({
  span_id,
  parent_id,
  name,
  resource,
  service,
  error,
  meta,
  metrics,
}: DatadogSpan): Span {
  const links: { span_id: string }[] = JSON.parse(meta['_dd.span_links'] ?? '[]');
  return {
    id: String(span_id),
    parent: parent_id ? String(parent_id) : undefined,
    links: links.map((link) => String(BigInt(`0x${link.span_id}`))),
    name: `${name} ${resource}`,
    facts: { ...meta, ...metrics, service, error },
  };
}

function fromSentry({ span_id, parent_span_id, name, status, links = [], attributes }: SentrySpan): Span {
  const facts = Object.fromEntries(Object.entries(attributes).map(([key, { value }]) => [key, value]));
  return {
    id: span_id,
    parent: parent_span_id,
    links: links.map((link) => link.span_id),
    name,
    facts: { ...facts, status },
  };
}

/** Stands in for Datadog's agent, Sentry's server and a collector of plain JSON, on loopback. `tools` has a MessagePack decoder. */
export async function startCollector(tools: string) {
  const { decode } = createRequire(join(tools, 'package.json'))('@msgpack/msgpack');
  const spans: Span[] = [];
  const paths = new Set<string>();

  function spansOf(path: string, body: Buffer): Span[] {
    if (path === '/v0.4/traces') return decode(body, { useBigInt64: true }).flat().map(fromDatadog);
    if (path === '/spans') return JSON.parse(String(body));
    if (path !== '/api/1/envelope/') return [];
    const lines = String(body).trim().split('\n');
    return lines.flatMap((line) => JSON.parse(line).items ?? []).map(fromSentry);
  }

  const server = createServer(async (request, response) => {
    const [path = ''] = (request.url ?? '').split('?');
    const body = await buffer(request);
    paths.add(path);
    spans.push(...spansOf(path, request.headers['content-encoding'] === 'gzip' ? gunzipSync(body) : body));
    response.end('{}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    spans,
    paths,
    [Symbol.asyncDispose]: () => server[Symbol.asyncDispose](),
  };
}
