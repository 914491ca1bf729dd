import type { Api, Init } from '@x/protocol';
import { ApiVersions, ErrorCode, frameResponse, parseRequest, parseResponse } from '@x/protocol/messages';

export type AnyApi = Api<unknown, unknown>;

export interface RequestHeader {
  readonly apiKey: number;
  readonly version: number;
  readonly correlationId: number;
  readonly clientId: string;
}

export function readHeader(request: Buffer): RequestHeader {
  const { apiKey, apiVersion, correlationId, clientId } = parseRequest(request, () => undefined).header;
  return { apiKey, version: apiVersion, correlationId, clientId: clientId ?? '' };
}

export function decodeRequest<Request>(api: Api<Request, unknown>, request: Buffer): Request {
  const { header, body } = parseRequest(request, () => api);
  return api.request.decode(body, header.apiVersion);
}

export function decodeReply<Response>(api: Api<unknown, Response>, version: number, reply: Buffer): Response {
  return api.response.decode(parseResponse(reply, api, version).body, version);
}

/** An older broker turns a newer ApiVersions request down in version 0, whatever version was asked for. */
export function refusesVersion(api: AnyApi, reply: Buffer): boolean {
  return api.key === ApiVersions.key && reply.readInt16BE(4) === ErrorCode.UNSUPPORTED_VERSION;
}

/** A reply without its size, like the frames that are read. */
export function encodeReply<Response>(
  api: Api<unknown, Response>,
  to: RequestHeader,
  body: Init<Response>,
): Buffer {
  const chunks = frameResponse(api, to.version, to.correlationId, api.response.encode(body, to.version));
  return Buffer.concat(chunks).subarray(4);
}

/** A copy of a reply with every `errorCode` that its version has, at any depth, set to `code`. */
export function withErrorCode<Response>(
  api: Api<unknown, Response>,
  version: number,
  reply: Response,
  code: number,
): Init<Response> {
  const changed = (isChosen: (path: string) => boolean) => setCodes(reply, code, isChosen) as Init<Response>;
  // A decoded reply also has the fields of other versions, and the codec refuses a value in one of those.
  const isInVersion = (path: string) => {
    try {
      api.response.encode(
        changed((each) => each === path),
        version,
      );
      return true;
    } catch {
      return false;
    }
  };
  const known = new Map<string, boolean>();
  return changed((path) => {
    if (!known.has(path)) known.set(path, isInVersion(path));
    return known.get(path) === true;
  });
}

/** A path names the fields that lead to an `errorCode`, such as `.topics.partitions`. */
function setCodes(message: unknown, code: number, isChosen: (path: string) => boolean, path = ''): unknown {
  if (Array.isArray(message)) return message.map((item) => setCodes(item, code, isChosen, path));
  if (typeof message !== 'object' || message === null || message instanceof Uint8Array) return message;
  const fields = Object.entries(message).map(([name, value]) => [
    name,
    name === 'errorCode' && isChosen(path) ? code : setCodes(value, code, isChosen, `${path}.${name}`),
  ]);
  return Object.fromEntries(fields);
}
