import { type BrokerMetadata, KafkaError, messageOf } from '@x/protocol';
import { expiryOfOwnCertificate } from '../credentials/tls.ts';
import { BOOTSTRAP_ID, describeBroker, formatAddress } from './address.ts';
import type { LinkSettings, TlsOptions } from './settings.ts';

/**
 * How far a connection has come: `'route'` while it waits for the `tls` or `dial` function, `'negotiated'` once
 * ApiVersions is answered, and `'working'` after any other reply.
 */
export const STAGES = ['route', 'tcp', 'tls', 'connected', 'negotiated', 'working'] as const;
export type Stage = (typeof STAGES)[number];

export interface Circumstances {
  readonly broker: BrokerMetadata;
  readonly settings: LinkSettings;
  readonly stage: Stage;
  readonly tls: TlsOptions | undefined;
}

const TLS_ALERT = 0x15;
const CERTIFICATE_FAULT =
  /CERT|SELF_SIGNED|UNABLE_TO_|UNKNOWN_CA|ALERT_HANDSHAKE_FAILURE|ALERT_PROTOCOL_VERSION|ERR_OSSL|PEM/;

const CERTIFICATE_EXPIRED = /CERT_HAS_EXPIRED/;

const MOST_PROVEN = 1024;
/** The addresses at which the settings have worked. A failure there is no sign of a wrong port or a missing option. */
const proven = new WeakMap<LinkSettings, Set<string>>();

/** A connection has reached the stage `'working'`. */
export function noteWorking({ broker, settings }: Circumstances): void {
  const addresses = proven.get(settings) ?? new Set();
  if (addresses.size === MOST_PROVEN) addresses.clear();
  proven.set(settings, addresses.add(formatAddress(broker)));
}

function hasWorked({ broker, settings }: Circumstances): boolean {
  return proven.get(settings)?.has(formatAddress(broker)) === true;
}

function codeOf(error: unknown): string {
  return typeof error === 'object' && error !== null && 'code' in error ? String(error.code) : '';
}

function addressAdvice(broker: BrokerMetadata): string {
  return broker.id === BOOTSTRAP_ID
    ? 'Check the `brokers` option, and that Kafka is running there.'
    : 'The cluster gave this address: check that the broker is up and that its `advertised.listeners` can be reached from here.';
}

/** The likely reason why a connection went no further than its stage. */
function advice(circumstances: Circumstances): string {
  const { broker, settings, stage } = circumstances;
  if (stage !== 'working' && stage !== 'route' && hasWorked(circumstances))
    return 'This address has worked before: the broker may be restarting or overloaded, or the network or the listener may have changed.';
  switch (stage) {
    case 'route': {
      const functions = [typeof settings.tls === 'function' && '`tls`', settings.dial && '`dial`'];
      return `The ${functions.filter(Boolean).join(' or ')} function has not answered. Check what it waits for.`;
    }
    case 'tcp':
      return addressAdvice(broker);
    case 'tls':
      return "The TLS handshake did not finish. Check that this is the port of a TLS listener, and look in the broker's log.";
    case 'connected':
      return settings.tls
        ? 'Check that this is a Kafka port, and whether it demands a client certificate (`tls.cert` and `tls.key`).'
        : 'Check that this is a Kafka port; if it is a TLS listener, set `tls: true`.';
    case 'negotiated':
      return settings.sasl
        ? 'The broker may be restarting.'
        : 'If this listener demands SASL, set the `sasl` option.';
    case 'working':
      return 'The broker may be restarting or overloaded, or the network may be at fault.';
  }
}

function explainFrame(size: Buffer, error: KafkaError, { stage }: Circumstances): string {
  if (size.toString('latin1') === 'HTTP') return 'it speaks HTTP. Use the port of a Kafka listener.';
  if (size[0] === TLS_ALERT && size[1] === 3) return 'it speaks TLS. Set `tls: true`.';
  return stage === 'connected'
    ? "its answer is not Kafka's protocol. Use the port of a Kafka listener."
    : `${error.message}. If the reply is genuine, raise \`maxResponseBytes\`.`;
}

function explainExpiry(code: string, { settings, stage, tls }: Circumstances): string | undefined {
  if (CERTIFICATE_EXPIRED.test(code))
    return `its certificate, or one that signed it, has expired (${code}). Have it renewed, or check this machine's clock.`;
  // A broker refuses a client's certificate with an alert. Under TLS 1.3 the reset that follows may overtake that.
  const isRefusal = (stage === 'tls' && code.includes('ALERT')) || stage === 'connected';
  const expiry = tls && isRefusal && expiryOfOwnCertificate(tls, settings.clock.wallTime());
  return expiry
    ? `the client certificate in \`tls.cert\` expired on ${expiry}. Renew it, or check this machine's clock.`
    : undefined;
}

/** Turns whatever ended a socket into an error that names the broker, the cause and the likely fix. */
export function explainEnd(error: unknown, circumstances: Circumstances): KafkaError {
  const { broker, settings, stage } = circumstances;
  const name = describeBroker(broker);
  const code = codeOf(error);
  if (error instanceof KafkaError) {
    const reason = Buffer.isBuffer(error.cause)
      ? explainFrame(error.cause, error, circumstances)
      : error.message;
    return new KafkaError(error.code, `Cannot read the reply of ${name}: ${reason}`, {
      retriable: true,
      cause: error,
    });
  }
  const expired = explainExpiry(code, circumstances);
  if (expired) {
    // A certificate that runs out later on may be renewed at any moment, also at a broker that is new to us.
    const retriable = proven.has(settings);
    return new KafkaError('TLS_FAILED', `TLS with ${name} failed: ${expired}`, { cause: error, retriable });
  }
  if (settings.tls && CERTIFICATE_FAULT.test(code)) {
    const message = `TLS with ${name} failed: ${messageOf(error).trim()} (${code}). Check that \`tls.ca\` holds the broker's authority, that its certificate names this host, and, if it demands a client certificate, \`tls.cert\` and \`tls.key\`.`;
    // A certificate is replaced on one side before the other, so a refusal where TLS has worked may pass.
    return new KafkaError('TLS_FAILED', message, { cause: error, retriable: hasWorked(circumstances) });
  }
  // When every address that a `dial` function tries refuses, Node gives a code and an empty message.
  const reason = error === undefined ? 'it closed the connection' : messageOf(error).trim() || code;
  const [ownCode, opening] =
    stage === 'working'
      ? (['CONNECTION_LOST', 'Lost the connection to'] as const)
      : (['CONNECTION_FAILED', 'Cannot connect to'] as const);
  return new KafkaError(ownCode, `${opening} ${name}: ${reason}. ${advice(circumstances)}`, {
    retriable: true,
    cause: error,
  });
}

export function explainSlowHandshake(circumstances: Circumstances): KafkaError {
  const { broker, settings, stage } = circumstances;
  const inSasl = settings.sasl && (stage === 'negotiated' || stage === 'working');
  const hint = inSasl
    ? 'SASL did not finish: the broker, or the function or service that gives the credentials, is slow.'
    : advice(circumstances);
  const message = `Cannot connect to ${describeBroker(broker)}: no answer within ${settings.connectTimeoutMs} ms (\`connectTimeoutMs\`). ${hint}`;
  return new KafkaError('CONNECTION_FAILED', message, { retriable: true });
}

export function explainSilence(apiName: string, timeoutMs: number, circumstances: Circumstances): KafkaError {
  const message = `No answer to ${apiName} from ${describeBroker(circumstances.broker)} within ${timeoutMs} ms (\`requestTimeoutMs\`). ${advice(circumstances)}`;
  return new KafkaError('REQUEST_TIMED_OUT', message, { retriable: true });
}
