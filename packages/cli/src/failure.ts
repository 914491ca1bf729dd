import { getSystemErrorMap } from 'node:util';

export const EXIT = { ok: 0, failed: 1, usage: 2, sigint: 130, sigterm: 143 } as const;

/** Why a command ends badly. Each hint is a further line that says what to do. */
export class Failure extends Error {
  readonly hints: readonly string[];
  readonly exitCode: number;

  constructor(message: string, hints: readonly string[] = [], exitCode: number = EXIT.failed) {
    super(message);
    this.hints = hints;
    this.exitCode = exitCode;
  }
}

/** The command line or the settings are wrong, and nothing was done. */
export function misuse(message: string, ...hints: string[]): Failure {
  return new Failure(message, hints, EXIT.usage);
}

export function interrupted(signal: AbortSignal, ...hints: string[]): Failure {
  return new Failure('Interrupted.', hints, signal.reason === 'SIGTERM' ? EXIT.sigterm : EXIT.sigint);
}

/** Whether a wait was cut short by `signal`. */
export function isAbort(error: unknown, signal: AbortSignal): boolean {
  return signal.aborted && ['ABORTED', 'ABORT_ERR'].includes(codeOf(error) ?? '');
}

export function isInterrupt(error: unknown, signal: AbortSignal): boolean {
  return error instanceof Failure ? error.exitCode >= EXIT.sigint : isAbort(error, signal);
}

export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

/** The system's words for its error, such as "no such file or directory", without the call and the path. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error instanceof AggregateError) return reasonOf(error.errors[0]);
  return ('errno' in error && getSystemErrorMap().get(Number(error.errno))?.[1]) || error.message.trim();
}

/** The library's advice names its options, which a user of the command knows by other names. */
const REWORDINGS: readonly (readonly [RegExp, string])[] = [
  [/^sendMany stopped at .*? in all\. /, ''],
  [/the `brokers` option/g, 'the address'],
  [/`tls: true`/g, 'security.protocol to SSL or SASL_SSL in a --config file'],
  [/`tls\.ca`/g, 'ssl.truststore.location'],
  [/`tls\.cert` and `tls\.key`/g, 'ssl.keystore.location'],
  [/`tls\.cert`/g, 'ssl.keystore.location'],
  [/`sasl\.tokenEndpoint`/g, 'sasl.oauthbearer.token.endpoint.url'],
  [/`sasl\.tokenEndpointTls\.ca`/g, 'the ssl.truststore.location in sasl.jaas.config'],
  [/`sasl\.clientId`, `sasl\.clientSecret` and `sasl\.scope`/g, 'the client id, its secret and the scope'],
  [/`serviceName`/g, 'sasl.kerberos.service.name'],
  [/Remove the `sasl` option/g, 'Set security.protocol to PLAINTEXT or SSL'],
  [/set the `sasl` option/g, 'set security.protocol, sasl.mechanism and sasl.jaas.config in a --config file'],
  [/the `sasl` option/g, 'the --config file'],
  [/ \(`\w+TimeoutMs`\)/g, ''],
  [/deliveryTimeoutMs \((\d+ ms)\)/g, '$1'],
  [/the (\d+) that bufferBytes allows\..*/, 'the $1 that the command takes.'],
  [/leave "port" out/, 'choose another with --port'],
  [/Give the serde the generated type/, 'The command needs a registry that supports format=serialized'],
  [/Install it, or in a bundle pass .*/, 'Install it where xkafka is installed.'],
  [/`([a-z.]+)`/g, '$1'],
];

export function reword(message: string): string {
  return REWORDINGS.reduce((text, [pattern, words]) => text.replace(pattern, words), message);
}

const DOCTOR = 'To see which step fails, run "xkafka doctor" with the same --brokers and --config.';
const HINTS: Readonly<Record<string, string>> = {
  CLUSTER_UNREACHABLE: DOCTOR,
  CONNECTION_FAILED: DOCTOR,
  TLS_FAILED: DOCTOR,
  TOKEN_PROVIDER_FAILED: DOCTOR,
  KERBEROS_FAILED: DOCTOR,
  UNKNOWN_TOPIC_OR_PARTITION: '"xkafka topics" lists the topics, and "xkafka topics create" makes one.',
  GROUP_ID_NOT_FOUND: '"xkafka groups" lists the groups.',
};

/** Whatever a command threw, as lines for its user. */
export function explain(error: unknown): Failure {
  if (error instanceof Failure) return error;
  const code = codeOf(error);
  if (!(error instanceof Error) || code === undefined) {
    const trace = error instanceof Error ? (error.stack?.split('\n').slice(1) ?? []) : [];
    return new Failure(`This is a bug in xkafka: ${error}`, trace);
  }
  const [message = '', ...more] = messagesOf(error).map(reword);
  const hint = HINTS[code];
  return new Failure(
    message,
    hint ? [...more, hint] : more,
    code === 'INVALID_OPTION' ? EXIT.usage : EXIT.failed,
  );
}

/** An `AdminError` sums up only its first few items. It is told by its shape, so that no package need be loaded. */
function messagesOf(error: Error): string[] {
  if (!('results' in error)) return [error.message];
  const results = error.results as PromiseSettledResult<unknown>[];
  const messages = results.flatMap((result) =>
    result.status === 'rejected' ? [reasonOf(result.reason)] : [],
  );
  if (results.length === 1) return messages;
  const rest = messages.length < results.length ? '; the others did not' : '';
  return [`${messages.length} of ${results.length} failed${rest}.`, ...messages];
}
